import type { LogMessage, Prose, Speech } from '../types.js';
import { queryIn, replyIn } from './injected.js';
import { withMarks } from './line-marks.js';
import { speech } from './messages.js';
import type { Label } from './speaker-labels.js';

/** In Cursor's text transcripts: a marked line, and the indented lines below it. */
const TOOL_MARK = /\[(?:Thinking|Tool call|Tool result)\]/;
const TOOL_LINE = new RegExp(String.raw`^\s*${TOOL_MARK.source}`);

/** A message of a chat that was saved as text, and the label that it follows. */
export interface Turn extends Label {
  said: Speech;
  /** Before `next` when the note goes on after it. */
  messageEnd: number;
  marks: LogMessage['marks'];
}

export function readTurns(prose: Prose, labels: Label[], ends: number[]): Turn[] {
  const masked = maskTools(prose.text);
  const messages = labels.map((label, index) => {
    const [start, end] = [label.end, ends[index] ?? label.next];
    const said = speechIn(label, masked.slice(start, end));
    return { label, said, text: said.text, start, end };
  });
  const marked = withMarks(prose, messages, masked);
  return marked.map(({ label, said, end, marks }) => ({ ...label, said, messageEnd: end, marks }));
}

export function speechIn({ role }: Label, masked: string): Speech {
  const text = masked.replace(/\0+\n?/g, '');
  return speech(role, (role === 'user' ? queryIn(text) : replyIn(text)).replace(/^[ \xa0]/, ''));
}

/** Overwrites tool traffic with NUL characters, which clean text never holds, so that offsets stay as they are. */
export function maskTools(text: string): string {
  if (!TOOL_MARK.test(text)) return text;
  let inBlock = false;
  return text.replace(/[^\n]+/g, (line) => {
    const label = /^(?:assistant|user): */i.exec(line)?.[0] ?? '';
    inBlock = TOOL_LINE.test(line.slice(label.length)) || (inBlock && /^\s/.test(line));
    return inBlock ? label.padEnd(line.length, '\0') : line;
  });
}
