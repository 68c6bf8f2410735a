import { findFrontMatter } from '../../plugins/remark-savepoint/outline.js';
import { linesIn, type Prose } from '../chats/lines.js';
import { stringOf, unescapeJson } from '../common/json.js';
import { isPrivateNote } from '../tags/private-note.js';
import { readTags } from '../tags/read-tags.js';
import { mayHoldTag } from './candidates.js';
import { cleanText } from './clean-text.js';
import { isSideFile, type ProseKind } from './kinds.js';
import { MB } from './limits.js';
import { tagsIn } from './machinery.js';
import { joinPieces, type Piece, readPlainText } from './prose.js';
import type { Input, Reading } from './reading.js';
import { readChat } from './text-chat.js';
import type { Entry } from './transcript.js';

/** Reads a note, a saved page or a chat saved as text. */
export async function readProse(input: Input, kind: ProseKind | 'other', reading: Reading): Promise<void> {
  const prose = kind === 'html' ? await readHtml(input, reading) : await readPlainText(input.open(), reading.report);
  if (input.isAttachment || isSideFile(input.name)) logTags(prose, reading);
  else if (kind === 'other') warnOfTags(prose, reading);
  else keep(prose, kind, input, reading);
}

function keep(prose: Prose, format: ProseKind, { name }: Input, reading: Reading): void {
  const { path, member, isNamed, contents } = reading;
  const { end, ...about } = frontMatterOf(prose.text);
  const document = { ...about, draft: isPrivateNote(prose.text, name), linesRunOn: prose.linesRunOn };
  const add = (entries: Entry[]) =>
    contents.transcripts.push({ format, path, member, isNamed, name: null, lineage: [], document, entries });

  const chat = readChat(prose, end);
  // What stands above a chat is kept only for its own tags. On a saved page, it lists the titles of other chats.
  const note = prose.text.slice(0, chat?.start);
  if (chat ? mayHoldTag(note.slice(end)) : mayHoldTag(note) || opensWithSavepoint(note, name)) {
    const marks = prose.marks.filter(({ offset }) => offset < note.length);
    add([{ id: '0', parent: null, role: 'note', text: note, time: null, marks }]);
  }
  if (chat) logTags(prose, reading);
  if (chat?.entries.some(({ text }) => mayHoldTag(text))) add(chat.entries);
}

function opensWithSavepoint(note: string, path: string): boolean {
  const { tags, skipped } = readTags(note, path);
  return tags.length + skipped.length > 0;
}

function frontMatterOf(text: string) {
  const { end = 0, data = {} } = findFrontMatter(text) ?? {};
  const fields = new Map(Object.entries(data).map(([key, value]) => [key.toLowerCase(), scalarsOf(value)]));
  return {
    end,
    project: fields.get('project')?.[0]?.replace(/^\[\[(.+)\]\]$/, '$1') ?? null,
  };
}

/** Note-taking apps write one value as a list, and YAML reads a `[[link]]` as a list in a list. */
function scalarsOf(value: unknown): string[] {
  return [value].flat(2).flatMap((item) => (typeof item === 'boolean' ? String(item) : (stringOf(item) ?? [])));
}

async function readHtml(input: Input, reading: Reading): Promise<Prose> {
  const { readPage } = await import('./html.js');
  const hidden: Piece[] = [];
  let length = 0;
  const countHidden = () => {
    logTags(joinPieces(hidden.splice(0), false), reading);
    length = 0;
  };
  const page = await readPage(input.open(), ({ text, line }) => {
    // A page often carries its chat a second time, as JSON in a script.
    hidden.push({ text: cleanText(unescapeJson(text)), line });
    length += text.length;
    if (length > MB) countHidden();
  });
  countHidden();
  return page;
}

function logTags(prose: Prose, { contents }: Reading): void {
  const tags = tagsIn(prose.text);
  const lines = linesIn(
    prose,
    tags.map(({ start }) => start),
  );
  for (const [index, { key }] of tags.entries()) contents.tagsLogged.push([key, lines[index] ?? null]);
}

function warnOfTags(prose: Prose, { report }: Reading): void {
  const [first] = tagsIn(prose.text);
  const message = 'It holds a tag, but is not a kind of file that is read as a note.';
  if (first) report('unknown-file-type', message, linesIn(prose, [first.start])[0]);
}
