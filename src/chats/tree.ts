import { groupBy } from '../common/group.js';
import type { FileOrigin } from '../files/types.js';
import { shownText } from '../formats/shared/messages.js';
import type { LogMessage, Role, SourceLog } from '../formats/types.js';
import { withIdsOf } from '../migrations/first-words.js';

/** A message whose parent is a message too. */
export interface LinkedMessage extends LogMessage {
  role: Role;
  file: FileOrigin;
}

export interface LinkedMessages {
  /** Parents before their children, and siblings oldest first. */
  messages: LinkedMessage[];
  /** The ends of the branches that were kept, the newest last. */
  leaves: string[];
}

/** Makes one tree of related logs, oldest first, by following each message's parent through machinery. */
export function buildTree(logs: SourceLog[]): LinkedMessages {
  const [only, other] = logs;
  if (only && !other && isOneLine(only))
    return { messages: only.messages, leaves: only.messages.slice(-1).map(({ id }) => id) };

  const { linked, nearestMessage } = connect(logs);
  // A newer copy of a chat overrules an older one. A fork is a chat of its own, and abandons nothing.
  const newestCopies = new Map<string | null, SourceLog>();
  for (const log of logs) {
    newestCopies.delete(log.session);
    newestCopies.set(log.session, log);
  }
  const byId = new Map(linked.map((message) => [message.id, message]));
  const leaves = [...newestCopies.values()].flatMap(({ leaf, messages }) => {
    if (leaf === null || (leaf !== undefined && nearestMessage.has(leaf))) return nearestMessage.get(leaf ?? '') ?? [];
    return newestEnd(messages.flatMap(({ id }) => byId.get(id) ?? []));
  });
  return { messages: inOrder(linked), leaves };
}

/** Most logs are their own tree, and a copy of a very long one would take hundreds of megabytes. */
function isOneLine(log: SourceLog): log is SourceLog<LinkedMessage> {
  const { messages, leaf } = log;
  const isLinked = ({ role, file, parent }: LogMessage, index: number) =>
    role && file && parent === (messages[index - 1]?.id ?? null);
  return leaf === undefined && messages.every(isLinked);
}

/** The newest message that nothing follows. One without a time is as new as the one listed before it. */
function newestEnd(linked: LinkedMessage[]): string[] {
  const parents = new Set(linked.map(({ parent }) => parent));
  let [time, newestTime] = [0, 0];
  let newest: string[] = [];
  for (const message of linked) {
    time = message.time ?? time;
    if (!parents.has(message.id) && time >= newestTime) [newest, newestTime] = [[message.id], time];
  }
  return newest;
}

function inOrder(linked: LinkedMessage[]): LinkedMessage[] {
  const children = groupBy(linked, ({ parent }) => parent);
  if (children.size === linked.length) return linked;
  const ordered: LinkedMessage[] = [];
  const unvisited: LinkedMessage[] = [];
  const queueChildren = (parent: string | null) => {
    const siblings = children.get(parent) ?? [];
    if (siblings.every(({ time }) => time !== null)) siblings.sort((a, b) => Number(a.time) - Number(b.time));
    for (const sibling of siblings.reverse()) unvisited.push(sibling);
  };
  queueChildren(null);
  for (let message = unvisited.pop(); message; message = unvisited.pop()) {
    ordered.push(message);
    queueChildren(message.id);
  }
  return ordered;
}

interface Placed {
  message: LogMessage;
  file: FileOrigin;
  /** The message before it in its file, which stands in for a parent that is missing. */
  previous: string | null;
}

function connect(logs: SourceLog[]) {
  const placed = latestVersions(logs);
  const parentOf = ({ message, previous }: Placed) =>
    message.parent === null || placed.has(message.parent) ? message.parent : previous;
  const linked: LinkedMessage[] = [];
  /** For each message, itself if it is visible, or else its nearest visible ancestor. */
  const nearestMessage = new Map<string, string | null>();

  for (const start of placed.values()) {
    const unvisited: Placed[] = [];
    let next: Placed | undefined = start;
    // Marking each message on the way up also ends a loop of parents.
    while (next && !nearestMessage.has(next.message.id)) {
      nearestMessage.set(next.message.id, null);
      unvisited.push(next);
      next = placed.get(parentOf(next) ?? '');
    }
    let parent = (next && nearestMessage.get(next.message.id)) ?? null;
    for (const { message, file } of unvisited.reverse()) {
      const { id, role } = message;
      if (role) linked.push({ ...message, parent, role, file: message.file ?? file });
      parent = role ? id : parent;
      nearestMessage.set(id, parent);
    }
  }
  return { linked, nearestMessage };
}

/** Each message where it first appeared, with the words of its newest copy. */
function latestVersions(logs: SourceLog[]): Map<string, Placed> {
  const placed = new Map<string, Placed>();
  for (const { messages, file, document } of logs) {
    let previous: string | null = null;
    for (const message of messages) {
      const first = placed.get(message.id);
      if (!first) placed.set(message.id, { message, file, previous });
      else if (message.role && shownText(message) !== shownText(first.message)) {
        // A saved chat's ids are made from its words, and must stay those of its first copy.
        const latest = document ? withIdsOf(first.message, message) : message;
        placed.set(message.id, { ...first, message: latest, file });
      }
      previous = message.id;
    }
  }
  return placed;
}
