import type { Conversation, Message } from '../chats/types.js';
import { digest } from '../common/digest.js';
import { groupBy } from '../common/group.js';
import { byText } from '../common/order.js';
import { logFormats } from '../formats/index.js';
import { mayHoldTag } from './candidates.js';
import { cleanText } from './clean-text.js';
import { isUnique } from './entry.js';
import { familiesOf } from './families.js';
import { projectOfFolder, savepointsOwner } from './project.js';
import { formatTime } from './time.js';
import type { Transcript, Tree, Turn } from './transcript.js';
import { inOrder, weave } from './weave.js';

/** Merges transcripts into conversations, and keeps those that may hold a savepoint. */
export function conversationsOf(transcripts: Transcript[], readText: (path: string) => string): Conversation[] {
  const drafts = familiesOf(transcripts).flatMap((family) => draftOf(oldestFirst(family), readText) ?? []);
  for (const namesakes of groupBy(drafts, ({ id }) => id).values()) tellApart(namesakes);
  return drafts.map(({ tree, family, ...about }) => ({ ...about, ...messagesOf(tree, about.id, family) }));
}

type Draft = Omit<Conversation, 'messages' | 'head'> & { tree: Tree; family: Transcript[] };

function draftOf(family: Transcript[], readText: (path: string) => string): Draft | null {
  const [oldest] = family;
  if (!oldest) return null;
  const { format, document } = oldest;
  const logFormat = logFormats.find(({ name }) => name === format);
  const { turns, leaves } = (logFormat?.weave ?? weave)(family);
  const tree = { turns: inOrder(turns), leaves };
  if (!document && !tree.turns.some(({ text }) => mayHoldTag(text))) return null;

  const details = family.map((transcript) => ({ ...transcript, ...logFormat?.lookUp?.(transcript, readText) }));
  const folder = details.find(({ folder }) => folder)?.folder ?? savepointsOwner(oldest.path);
  return {
    id: conversationId(tree.turns),
    format,
    title: oneLine(details.findLast(({ title }) => title)?.title),
    project: oneLine(document?.project ?? projectOfFolder(folder)),
    draft: document?.draft ?? false,
    tree,
    family,
  };
}

/** Many chats open with an undated "Hi". The words up to the first tag tell them apart, and stay as a log grows. */
function conversationId(turns: Turn[]): string {
  const [first] = turns;
  if (first && isUnique(first.id)) return digest(first.id);
  const opening = first?.time ? [first] : turns.slice(0, turns.findIndex(({ text }) => mayHoldTag(text)) + 1 || 1);
  return digest(opening.map(({ time, text }) => `${time}\n${text}`).join('\n'));
}

/**
 * Each is known by its words up to where they become its own, so that the paths of the files do not decide.
 * None keeps the shared id: it would pass to another when that one's file was deleted.
 */
function tellApart(namesakes: Draft[]): void {
  if (namesakes.length === 1) return;
  const withWords = namesakes.map((draft) => ({
    draft,
    words: draft.tree.turns.map(({ time, text }) => `${time} ${text}`).join('\0'),
  }));
  const sorted = byText(withWords, ({ words }) => words);
  for (const [index, { draft, words }] of sorted.entries()) {
    const [before = '', after = ''] = [sorted[index - 1]?.words, sorted[index + 1]?.words];
    const shared = Math.max(sharedLength(words, before), sharedLength(words, after));
    draft.id = digest(draft.id, words.slice(0, shared + 1), words === before ? String(index) : '');
  }
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function messagesOf({ turns, leaves }: Tree, conversation: string, family: Transcript[]) {
  const byOwnId = new Map<string | null, Message>();
  const parents = new Map<Message, Message | undefined>();
  for (const { id, parent, role, text, time, marks, path } of turns) {
    const { member = null, isNamed = false, document } = family.find((one) => one.path === path) ?? {};
    const message: Message = {
      id: isUnique(id) ? digest(id) : digest(conversation, id),
      parent: byOwnId.get(parent)?.id ?? null,
      role,
      text,
      time: formatTime(time),
      kept: false,
      origin: { path, member, isNamed, marks, linesRunOn: document?.linesRunOn ?? false },
    };
    parents.set(message, byOwnId.get(parent));
    byOwnId.set(id, message);
  }
  for (const leaf of leaves) {
    for (let message = byOwnId.get(leaf); message && !message.kept; message = parents.get(message)) message.kept = true;
  }
  const messages = [...byOwnId.values()];
  return { messages, head: (byOwnId.get(leaves.at(-1) ?? null) ?? messages.at(-1))?.id ?? '' };
}

function oldestFirst(family: Transcript[]): Transcript[] {
  if (family.length === 1) return family;
  const lastChange = ({ entries, updated }: Transcript) =>
    entries.reduce((latest, { time }) => Math.max(latest, time ?? 0), updated ?? 0);
  return family
    .map((transcript) => ({ transcript, time: lastChange(transcript) }))
    .sort((a, b) => a.time - b.time || a.transcript.entries.length - b.transcript.entries.length)
    .map(({ transcript }) => transcript);
}

function oneLine(text: string | null | undefined): string | null {
  return (
    cleanText(text ?? '')
      .replace(/\s+/g, ' ')
      .trim() || null
  );
}
