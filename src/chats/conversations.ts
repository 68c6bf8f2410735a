import { formats } from '../formats/index.js';
import { cleanText } from '../formats/shared/clean-text.js';
import { mayHoldTag, shownText } from '../formats/shared/messages.js';
import { formatTime } from '../formats/shared/time.js';
import type { SourceLog } from '../formats/types.js';
import { formerTextOf, movedMessagesOf, projectForIds } from '../migrations/conversations.js';
import type { KnownChat } from '../store/entries.js';
import { parseText } from '../tags/parse-text.js';
import { without } from '../tags/unseen.js';
import { alongBranches } from './along-branches.js';
import { callsAmong } from './calls.js';
import { groupLogs } from './group-logs.js';
import { conversationIds, messageId } from './ids.js';
import { recognise } from './kept-ids.js';
import { ownPromptsAndReplies } from './own-prompts.js';
import { mainFolderOf, projectOfFolder, savepointsOwner } from './project.js';
import { withBranches } from './regenerated.js';
import { buildTree, type LinkedMessage, type LinkedMessages } from './tree.js';
import type { Conversation, Message } from './types.js';

type ReadText = (path: string) => string;

/** Joins logs into conversations, and keeps the notes and the chats with a wanted message. */
export function conversationsOf(
  logs: SourceLog[],
  readText: ReadText,
  known: KnownChat[],
  isWanted = mayHoldTag,
): Conversation[] {
  const joined = groupLogs(logs)
    .map(oldestFirst)
    .map((group) => ({ group, tree: buildTree(formatOf(group)?.relink?.(group) ?? withBranches(group)) }))
    .filter(
      ({ group, tree }) =>
        group.some(({ calls }) => calls) ||
        tree.messages.some((message) => message.role === 'note' || isWanted(message)),
    );
  const trees = joined.map(({ tree }) => tree.messages);
  const byWords = conversationIds(trees);
  const recognised = recognise(trees, byWords, known);
  const ids = byWords.map((id, index) => recognised[index]?.id ?? id);
  const moved = movedMessagesOf(joined, ids);
  return joined.flatMap(({ group, tree }, index) => {
    const id = ids[index] as string;
    const talk = messagesOf(tree, id, group[0]?.document?.linesRunOn ?? false);
    const remembered = recognised[index] && { known: recognised[index] };
    return talk.messages.length > 0
      ? {
          id,
          ...remembered,
          ...describe(group, readText),
          ...talk,
          ...callsAmong(group, talk.messages),
          ...moved[index],
        }
      : [];
  });
}

function formatOf([log]: SourceLog[]) {
  return formats.find(({ name }) => name === log?.format);
}

function describe(group: SourceLog[], readText: ReadText): Omit<Conversation, 'id' | 'messages' | 'head'> {
  const { format, file, document } = group[0] as SourceLog;
  const details = group.map((log) => ({ ...log, ...formatOf(group)?.lookUp?.(log, readText) }));
  const title = details.findLast((log) => log.title)?.title ?? '';
  const folder = details.find((log) => log.folder)?.folder ?? savepointsOwner(file.path);
  const mainFolder = folder && mainFolderOf(folder, readText);
  const laterFolders = [...new Set(group.flatMap(({ folders = [] }) => folders))].filter((other) => other !== folder);
  const project = group.findLast((log) => log.document?.project)?.document?.project;
  return {
    format: document?.format ?? format,
    // Some tools take a title from the first prompt, with any private part of it.
    title: oneLine(title && without(title, parseText(title, file.path).comments)),
    project: oneLine(project ?? projectOfFolder(mainFolder)),
    folder: mainFolder,
    ...(laterFolders.length > 0 && { laterFolders }),
    projectForIds: oneLine(projectForIds(group, folder)),
    draft: group.some((log) => log.document?.draft),
    ...(document?.record && { record: document.record }),
  };
}

function messagesOf(tree: LinkedMessages, conversation: string, linesRunOn: boolean) {
  const messages: Message[] = [];
  const ours = ownPromptsAndReplies(tree.messages);
  const add = (logged: LinkedMessage, parent: Message | undefined) => {
    const { id, role, time, marks, file, parsed, picks } = logged;
    const text = shownText(logged);
    // A message with no text, such as an injected prompt, is left out. Its children hang from its parent.
    if (text === '' || ours.has(id)) return parent;
    // The messages of a long log whose words were dropped have no lines of their own, and share one origin.
    const isAlike = parent?.origin.marks === marks && parent.origin.path === file.path;
    const message: Message = {
      id: messageId(id, conversation),
      parent: parent?.id ?? null,
      role,
      text,
      time: formatTime(time),
      kept: false,
      origin: isAlike
        ? parent.origin
        : { path: file.path, member: file.member, isNamed: file.isNamed, marks, linesRunOn },
    };
    if (parsed) Object.assign(message, { parsed }, formerTextOf(logged));
    if (picks) message.picks = picks;
    messages.push(message);
    return message;
  };
  const byOwnId = alongBranches(tree.messages, add, tree.leaves);
  const kept = new Set(tree.leaves.map((leaf) => byOwnId.get(leaf)?.id));
  // Children come after their parents, so one pass from the end reaches every ancestor.
  for (const message of messages.toReversed()) {
    message.kept = kept.delete(message.id);
    if (message.kept && message.parent) kept.add(message.parent);
  }
  return { messages, head: (byOwnId.get(tree.leaves.at(-1) ?? null) ?? messages.at(-1))?.id ?? '' };
}

function oldestFirst(logs: SourceLog[]): SourceLog[] {
  if (logs.length === 1) return logs;
  const lastChange = ({ messages, updated }: SourceLog) =>
    messages.reduce((latest, { time }) => Math.max(latest, time ?? 0), updated ?? 0);
  return logs
    .map((log) => ({ log, time: lastChange(log) }))
    .sort((a, b) => a.time - b.time || a.log.messages.length - b.log.messages.length)
    .map(({ log }) => log);
}

function oneLine(text: string | null | undefined): string | null {
  return (
    cleanText(text ?? '')
      .replace(/\s+/g, ' ')
      .trim() || null
  );
}
