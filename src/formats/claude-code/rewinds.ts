// Parent links alone would split a session at every parallel tool call, hook and lost record. So messages stay
// in file order, and a branch begins only where two typed prompts follow the same point.
import { digest } from '../../common/digest.js';
import type { FileOrigin } from '../../files/types.js';
import { shownText } from '../shared/messages.js';
import { ELIDED } from '../shared/text-budget.js';
import type { LogMessage, SourceLog } from '../types.js';
import type { ClaudeMessage } from './records.js';

interface Entry {
  message: ClaudeMessage;
  file: FileOrigin;
  parent: Entry | undefined;
  /** The record before it in its file, which stands in for a parent that is missing. */
  previous: Entry | undefined;
  /** The nearest ancestor that is a message, a prompt or a compaction. */
  anchor: Entry | undefined;
  /** Whether it or anything below it is a message. */
  leadsToText: boolean;
  branch: Branch | undefined;
  /** The first prompt whose anchor this is, and whether another has a different time. */
  firstPrompt: ClaudeMessage | undefined;
  hasRivals?: true;
  /** Set where several prompts follow it: the shown message from which each of them branches. */
  fork?: Pick<Branch, 'last'>;
}

interface Branch {
  last: LogMessage | undefined;
  reply?: string | null | undefined;
  /** Once other branches begin at its end, nothing more joins it. */
  hasForked?: boolean;
}

/** Makes one log of them all. */
export function linkRewinds(logs: SourceLog<ClaudeMessage>[]): SourceLog[] {
  const nodes = link(logs);
  markForks(nodes);
  const shown: LogMessage[] = [];
  let latest: Branch = { last: undefined };

  for (const node of nodes) {
    const inherited = [node.parent?.branch, node.previous?.branch].find((branch) => branch && !branch.hasForked);
    const trunk = inherited ?? latest;
    node.branch = node.anchor?.hasRivals && isLivePrompt(node) ? forkAt(node.anchor, trunk) : trunk;
    latest = node.branch;
    addPicks(node.message, node.branch, shown);
    addText(node, node.branch, shown);
  }
  return logs.slice(0, 1).map((log) => ({ ...log, messages: shown }));
}

/** One node for each record, however often it was copied to another file or replayed under a new id. */
function link(logs: SourceLog<ClaudeMessage>[]): Entry[] {
  const byId = new Map<string, Entry>();
  const byMoment = new Map<string, Entry>();
  const repeated = repeatedTimes(logs);
  const nodes: Entry[] = [];
  for (const { messages, file } of logs.toSorted((a, b) => startOf(a) - startOf(b))) {
    let previous: Entry | undefined;
    for (const written of messages) {
      const message = withOwnId(written, byId.get(written.id)?.message);
      const parent = message.parent === null ? undefined : byId.get(message.parent);
      const moment =
        repeated.has(message.time) && `${message.time} ${message.role} ${parent?.message.id ?? message.parent}`;
      const replayed = moment ? byMoment.get(moment) : undefined;
      let node =
        byId.get(message.id) ?? (replayed && shownText(replayed.message) === shownText(message) ? replayed : undefined);
      if (!node) {
        node = {
          message,
          file,
          parent,
          previous,
          anchor: anchorFrom(parent),
          leadsToText: message.role !== null,
          branch: undefined,
          firstPrompt: undefined,
        };
        if (moment) byMoment.set(moment, node);
        nodes.push(node);
      }
      byId.set(message.id, node);
      previous = node;
    }
  }
  return nodes;
}

/** Only a record whose time occurs twice can be a replay. Indexing just those saves a tenth of a long log's memory. */
function repeatedTimes(logs: SourceLog[]): Set<number | null> {
  const times = new Float64Array(logs.flatMap(({ messages }) => messages.flatMap(({ time }) => time ?? []))).sort();
  return new Set(times.filter((time, index) => time === times[index - 1]));
}

function startOf({ messages }: SourceLog): number {
  return messages.find(({ time }) => time !== null)?.time ?? 0;
}

/** A record that reuses an id for other words gets an id of its own, so that it is not dropped as a copy. */
function withOwnId(message: ClaudeMessage, namesake: ClaudeMessage | undefined): ClaudeMessage {
  if (!namesake) return message;
  const isCopy = shownText(namesake).startsWith(shownText(message)) || [namesake.text, message.text].includes(ELIDED);
  return isCopy ? message : { ...message, id: `${message.id} ${digest(shownText(message))}` };
}

function anchorFrom(parent: Entry | undefined): Entry | undefined {
  return parent?.message.role || parent?.message.kind ? parent : (parent?.anchor ?? parent);
}

/** Marks each record that prompts with different times follow. */
function markForks(nodes: Entry[]): void {
  for (const node of nodes.toReversed()) if (node.parent && node.leadsToText) node.parent.leadsToText = true;
  for (const { message, anchor } of nodes.filter(isLivePrompt)) {
    if (!anchor) continue;
    anchor.firstPrompt ??= message;
    if (anchor.firstPrompt.time !== message.time) anchor.hasRivals = true;
  }
}

function isLivePrompt({ message, leadsToText }: Entry): boolean {
  return message.kind === 'prompt' && leadsToText;
}

/** The first rival carries on from where its branch stood, and later ones begin at that same message. */
function forkAt(anchor: Entry, trunk: Branch): Branch {
  if (!anchor.fork) trunk.hasForked = true;
  anchor.fork ??= { last: trunk.last };
  return { last: anchor.fork.last };
}

function addPicks({ picked }: ClaudeMessage, branch: Branch, shown: LogMessage[]): void {
  const { last } = branch;
  if (!picked || !last) return;
  branch.last = { ...last, picks: [...(last.picks ?? []), ...picked] };
  shown[shown.lastIndexOf(last)] = branch.last;
}

function addText({ message, file }: Entry, branch: Branch, shown: LogMessage[]): void {
  const { role, text, marks, reply } = message;
  if (role === null) return;
  if (branch.last && reply && reply === branch.reply) {
    const { last } = branch;
    const offset = last.text.length + '\n\n'.length;
    const added = last.file === file ? marks.map(({ line }) => ({ offset, line })) : [];
    branch.last = { ...last, text: `${last.text}\n\n${text}`, marks: [...last.marks, ...added] };
    shown[shown.lastIndexOf(last)] = branch.last;
    return;
  }
  const parent = branch.last?.id ?? null;
  // A long log cannot afford a copy of every message, and most need none.
  branch.last = message.parent === parent ? Object.assign(message, { file }) : { ...message, parent, file };
  branch.reply = reply;
  shown.push(branch.last);
}
