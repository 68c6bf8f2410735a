// A chat saved as text or as a web page, with a label before each message.
import { outlineOf } from '../../plugins/remark-savepoint/outline.js';
import { spanAt } from '../../plugins/remark-savepoint/syntax.js';
import { linesIn, type Prose } from '../chats/lines.js';
import { queryIn, replyIn } from '../formats/cursor.js';
import { speech } from './entry.js';
import type { Entry } from './transcript.js';

const USER = 'You|User|Human|Me';
const ASSISTANT = 'Assistant|ChatGPT|Claude|Gemini|Copilot|AI';
const MACHINERY = 'System|Developer|Tool';
const SPEAKER = `(?:(${USER})|(${ASSISTANT})|${MACHINERY})`;

/** A chat keeps to one style, so that a line in another style is only part of a message. */
const LABEL_STYLES = [
  new RegExp(`^(?:#{1,6} |\\*\\*)?${SPEAKER}[ \xa0]said:(?:\\*\\*)?`, 'gm'),
  new RegExp(`^(?:#{1,6} )?\\*\\*${SPEAKER}(?::\\*\\*|\\*\\*:)`, 'gim'),
  /^(?:(user|human)|(assistant)|system|developer|tool):(?!\S)/gm,
  /^(?:(User|Human|USER|HUMAN)|(Assistant|ASSISTANT)|System|SYSTEM):(?!\S)/gm,
];

/** In Cursor's text transcripts: a marked line, and the indented lines below it. */
const TOOL_MARK = /^\[(?:Thinking|Tool call|Tool result)\]/;

interface Label {
  role: Entry['role'];
  start: number;
  end: number;
}

/** Null unless both a person and an assistant speak. What comes before `start` belongs to no one. */
export function readChat(prose: Prose, from: number): { start: number; entries: Entry[] } | null {
  const labels = labelsIn(prose.text, from);
  if (!labels?.[0]) return null;

  const said = labels.flatMap(({ role, end }, index) => {
    const section = maskTools(prose.text.slice(end, labels[index + 1]?.start));
    const unmasked = section.replace(/\0+\n?/g, '');
    const { text } = speech(role, (role === 'user' ? queryIn(unmasked) : replyIn(unmasked)).replace(/^[ \xa0]/, ''));
    return text === '' ? [] : [{ role, text, starts: lineStarts(text, section, end) }];
  });
  const lines = linesIn(
    prose,
    said.flatMap(({ starts }) => starts.map(({ inFile }) => inFile)),
  ).values();
  const entries = said.map(({ role, text, starts }, index) => ({
    id: String(index),
    parent: index === 0 ? null : String(index - 1),
    role,
    text,
    time: null,
    marks: starts.map(({ offset }) => ({ offset, line: lines.next().value ?? 1 })),
  }));
  return { start: labels[0].start, entries };
}

function labelsIn(text: string, from: number): Label[] | null {
  let quoted: ReturnType<typeof outlineOf> | undefined;
  const isQuoted = ({ start }: Label) => {
    quoted ??= outlineOf(text);
    const fence = spanAt(quoted.fences, start);
    // A reply that is cut off can leave its fence open, and that must not swallow the rest of the chat.
    return start < from || spanAt(quoted.comments, start) || (fence && fence.content.end < fence.end);
  };
  for (const style of LABEL_STYLES) {
    const labels = [...text.matchAll(style)].map(labelOf).filter((label) => !isQuoted(label));
    const roles = new Set(labels.map(({ role }) => role));
    if (roles.has('user') && roles.has('assistant')) return labels;
  }
  return null;
}

function labelOf({ 0: label, 1: user, 2: assistant, index }: RegExpExecArray): Label {
  return { role: user ? 'user' : assistant ? 'assistant' : null, start: index, end: index + label.length };
}

/** Overwrites tool traffic with zeros, which clean text never holds, so that offsets stay as they are. */
function maskTools(section: string): string {
  let inBlock = false;
  return section.replace(/[^\n]+/g, (line) => {
    inBlock = TOOL_MARK.test(line.trimStart()) || (inBlock && /^\s/.test(line));
    return inBlock ? '\0'.repeat(line.length) : line;
  });
}

/** Finds each line of a message in the section that it was cut from, up to the first that a cut has changed. */
function lineStarts(text: string, section: string, sectionStart: number): { offset: number; inFile: number }[] {
  const starts = [];
  let searchFrom = 0;
  for (const { 0: line, index: offset } of text.matchAll(/[^\n]+/g)) {
    const found = section.indexOf(line, searchFrom);
    if (found === -1) break;
    starts.push({ offset, inFile: sectionStart + found });
    searchFrom = found + line.length;
  }
  return starts.length > 0 ? starts : [{ offset: 0, inFile: sectionStart }];
}
