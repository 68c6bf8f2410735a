// A text is a note, a chat with a label before each message, or a note with such chats in it.
import { findFrontMatter } from '../../../plugins/remark-savepoint/outline.js';
import { MAY_HOLD_TAG } from '../../../plugins/remark-savepoint/syntax.js';
import { stringOf } from '../../common/json.js';
import { isPrivateNote } from '../../tags/private-note.js';
import { readTags } from '../../tags/read-tags.js';
import type { Document, Log, LogMessage, Speech } from '../types.js';
import { queryIn, replyIn } from './injected.js';
import { withMarks } from './line-marks.js';
import { append, corrected, mayHoldTag, SILENCE, speech } from './messages.js';
import { type Prose, sliceProse } from './prose.js';
import { findLabels, findMessageEnds, type Label } from './speaker-labels.js';

/** In Cursor's text transcripts: a marked line, and the indented lines below it. */
const TOOL_MARK = /^\[(?:Thinking|Tool call|Tool result)\]/;

interface Options {
  path: string;
  format: string;
  account(prose: Prose): void;
  withUntagged?: boolean | undefined;
  /** The text as the first release read it, where that differs. */
  released?: string | undefined;
}

/** A message, and the label that it follows. */
interface Labelled extends Label {
  said: Speech;
  /** Its words as the first release read them, which ran on to the next label. */
  released: Speech;
  /** Before `next` when the note goes on after it. */
  messageEnd: number;
  marks: LogMessage['marks'];
}

export function logsInDocument(prose: Prose, { path, format, account, released, withUntagged }: Options): Log[] {
  const { text } = prose;
  const bodyStart = findFrontMatter(text)?.end ?? 0;
  if (!withUntagged && !mayHoldTag(prose) && !opensWithSavepoint(text, path)) return [];
  const labels = findLabels(text, bodyStart, path);
  const document = { ...describeDocument(prose, path), format };
  const log = (messages: LogMessage[]): Log => ({ messages, session: null, document });
  const noteOf = (note: Prose, textForIds?: string) =>
    log([{ id: '0', parent: null, role: 'note', text: note.text, textForIds, time: null, marks: note.marks }]);
  if (!labels[0]) return [noteOf(prose, released)];

  // A saved page has headings of its own, in its menus, and is never a note.
  const ends = format === 'html' ? labels.map(({ next }) => next) : findMessageEnds(text, labels, path);
  const all = readMessages(prose, labels, ends, path, released);
  const breaks = all.filter(({ messageEnd, next }) => messageEnd < next);
  const outside = [
    { start: 0, end: labels[0].start },
    ...breaks.map((one) => ({ start: one.messageEnd, end: one.next })),
  ];

  // What stands outside a chat is kept only for its own tags. On a saved page, it lists the titles of other chats.
  const note = sliceProse(prose, outside);
  const logs = mayHoldTag({ text: note.text.slice(bodyStart) }) ? [noteOf(note)] : [];
  const openersIn = (words: string) => words.split(MAY_HOLD_TAG).length - 1;
  if (openersIn(text) > all.reduce((sum, { said }) => sum + openersIn(said.text), openersIn(note.text))) account(prose);

  let isFirst = true;
  for (const [index, { end }] of outside.entries()) {
    const chat = all.filter((one) => one.start >= end && one.start < (outside[index + 1]?.start ?? text.length));
    if (!chat.some(({ said }) => withUntagged || mayHoldTag(said))) continue;
    logs.push(isFirst ? log(withReleasedIds(chat, all)) : { ...log(inOrder(chat)), movedMessages: movesOf(chat, all) });
    isFirst = false;
  }
  return logs;
}

export function describeDocument({ text, linesRunOn }: Prose, path: string): Document {
  const front = findFrontMatter(text);
  const [project, topProject] = [projectIn(front?.data), projectIn((front?.top ?? front)?.data)];
  return { project, topProject, draft: isPrivateNote(text, path), linesRunOn };
}

function projectIn(fields: Record<string, unknown> = {}): string | null {
  // Note-taking apps write one value as a list, and YAML reads a `[[link]]` as a list in a list.
  const [project] = [Object.entries(fields).findLast(([key]) => key.toLowerCase() === 'project')?.[1]]
    .flat(2)
    .flatMap((name) => stringOf(name) ?? []);
  return project?.replace(/^\[\[(.+)\]\]$/, '$1') ?? null;
}

/** The first release read all the chats of a note as one. The first with a tag keeps that one's ids. */
function withReleasedIds(chat: Labelled[], all: Labelled[]): LogMessage[] {
  const own = new Set(chat);
  return inOrder(all.map((one) => ({ ...one, said: corrected(one.released, own.has(one) ? one.said : SILENCE) })));
}

/** A message's id is its place, which the first release counted from the start of the note. */
function movesOf(chat: Labelled[], all: Labelled[]): [formerId: string, id: string][] {
  const places = new Map(all.filter(({ released }) => released.role).map((one, place) => [one, place]));
  return chat.filter(({ said }) => said.role).map((one, place) => [String(places.get(one)), String(place)]);
}

function inOrder(chat: Labelled[]): LogMessage[] {
  const messages: LogMessage[] = [];
  for (const { said, marks } of chat) append(messages, said, null, marks);
  return messages;
}

function readMessages(prose: Prose, labels: Label[], ends: number[], path: string, released = prose.text): Labelled[] {
  const masked = maskTools(prose.text);
  const [releasedText, releasedLabels] =
    released === prose.text ? [masked, labels] : [maskTools(released), findLabels(released, 0, path)];
  const messages = labels.map((label, index) => {
    const [messageEnd = label.next, { end, next } = label] = [ends[index], releasedLabels[index]];
    const said = speechIn(label, masked.slice(label.end, messageEnd));
    return { ...label, messageEnd, said, released: speechIn(label, releasedText.slice(end, next)) };
  });
  const cuttings = messages.map(({ said, end, messageEnd }) => ({ text: said.text, start: end, end: messageEnd }));
  const marked = withMarks(prose, cuttings, masked);
  return messages.map((message, index) => ({ ...message, marks: marked[index]?.marks ?? [] }));
}

function speechIn({ role }: Label, masked: string): Speech {
  const text = masked.replace(/\0+\n?/g, '');
  return speech(role, (role === 'user' ? queryIn(text) : replyIn(text)).replace(/^[ \xa0]/, ''));
}

/** Overwrites tool traffic with zeros, which clean text never holds, so that offsets stay as they are. */
function maskTools(text: string): string {
  let inBlock = false;
  return text.replace(/[^\n]+/g, (line) => {
    const label = /^(?:assistant|user): */i.exec(line)?.[0] ?? '';
    inBlock = TOOL_MARK.test(line.slice(label.length).trimStart()) || (inBlock && /^\s/.test(line));
    return inBlock ? label.padEnd(line.length, '\0') : line;
  });
}

function opensWithSavepoint(note: string, path: string): boolean {
  const { tags, skipped } = readTags(note, path);
  return tags.length + skipped.length > 0;
}
