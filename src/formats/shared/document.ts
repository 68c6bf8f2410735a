// A text is a note, a chat with a label before each message, or a note with such chats in it.
import { MAY_HOLD_TAG, mayHoldSavepoint } from '../../../plugins/remark-savepoint/syntax.js';
import { stringOf } from '../../common/json.js';
import { releasedFields } from '../../migrations/former-readings.js';
import { numberSavedChats } from '../../migrations/saved-chats.js';
import { type ParsedText, parseText } from '../../tags/parse-text.js';
import { isPrivateNote } from '../../tags/private-note.js';
import type { DocumentDetails, Log, LogMessage, Prose } from '../types.js';
import { mayHoldTag } from './messages.js';
import { sliceProse } from './prose.js';
import { findLabels, findMessageEnds } from './speaker-labels.js';
import { readTurns } from './turns.js';

interface DocumentOptions {
  path: string;
  format: string;
  account(prose: Prose): void;
  withUntagged?: boolean | undefined;
  /** The parse of the text, if the caller has it. */
  parsed?: ParsedText;
  /** The text as the first release read it, where that differs. */
  firstText?: string | undefined;
}

export function logsInDocument(prose: Prose, options: DocumentOptions): Log[] {
  const { path, format, account, withUntagged, firstText } = options;
  const { text } = prose;
  if (!withUntagged && !mayHoldSavepoint(text)) return [];
  const parsed = options.parsed ?? parseText(text, path);
  if (!withUntagged && parsed.tags.length + parsed.skipped.length === 0 && !mayHoldTag(prose)) return [];

  const about = { session: null, document: { ...describeDocument(parsed, prose), format } };
  const labels = findLabels(parsed);
  if (!labels[0]) return [{ ...about, messages: [{ ...noteOf(prose), parsed, firstRead: firstText }] }];

  // A saved page has headings of its own, in its menus, and is never a note.
  const turns = readTurns(prose, labels, format === 'html' ? [] : findMessageEnds(parsed, labels, path));
  const breaks = turns.filter(({ messageEnd, next }) => messageEnd < next);
  const outside = [
    { start: 0, end: labels[0].start },
    ...breaks.map((turn) => ({ start: turn.messageEnd, end: turn.next })),
  ];
  const note = sliceProse(prose, outside);
  if (hidesTag(text, [note, ...turns.map(({ said }) => said)])) account(prose);

  const chats = outside
    .map(({ end }, at) => turns.filter(({ start }) => start >= end && start < (outside[at + 1]?.start ?? text.length)))
    .filter((chat) => chat.some(({ said }) => withUntagged || mayHoldTag(said)));
  // What stands outside a chat is kept only for its own tags. On a saved page, it lists the titles of other chats.
  const notes = mayHoldTag({ text: note.text.slice(parsed.frontMatter?.end) }) ? [{ messages: [noteOf(note)] }] : [];
  return [...notes, ...numberSavedChats(chats, { turns, text, path, firstText })].map((log) => ({ ...log, ...about }));
}

export function describeDocument(parsed: ParsedText, { linesRunOn }: Prose): DocumentDetails {
  const [project, projectForIds] = [parsed.frontMatter?.data, releasedFields(parsed)].map(projectIn);
  return { project, projectForIds, draft: isPrivateNote(parsed), linesRunOn };
}

/** Whether a file has more that looks like a tag than the messages that were read from it. */
export function hidesTag(file: string, messages: { text: string }[]): boolean {
  const openersIn = (text: string) => text.split(MAY_HOLD_TAG).length - 1;
  return openersIn(file) > messages.reduce((sum, { text }) => sum + openersIn(text), 0);
}

function noteOf({ text, marks }: Prose): LogMessage {
  return { id: '0', parent: null, role: 'note', text, time: null, marks };
}

function projectIn(fields: Record<string, unknown> = {}): string | null {
  // Note-taking apps write one value as a list, and YAML reads a `[[link]]` as a list in a list.
  const [project] = [Object.entries(fields).findLast(([key]) => key.toLowerCase() === 'project')?.[1]]
    .flat(2)
    .flatMap((name) => stringOf(name) ?? []);
  return project?.replace(/^\[\[(.+)\]\]$/, '$1') ?? null;
}
