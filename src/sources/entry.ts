import { fieldsOf, listOf } from '../common/json.js';
import { cleanText } from './clean-text.js';
import type { Entry } from './transcript.js';

export type Speech = Pick<Entry, 'role' | 'text'>;

export const SILENCE: Speech = { role: null, text: '' };

/** Cleans what someone said. When nothing is left, it was not a message. */
export function speech(role: Entry['role'], said: string): Speech {
  if (role === null) return SILENCE;
  const text = cleanText(said).trimEnd();
  const firstLine = text.lastIndexOf('\n', text.length - text.trimStart().length) + 1;
  return text === '' ? SILENCE : { role, text: text.slice(firstLine) };
}

export function marksAt(line: number | null): Entry['marks'] {
  return line === null ? [] : [{ offset: 0, line }];
}

/** Appends to a conversation that is one line of messages with no ids of their own. */
export function append(entries: Entry[], said: Speech, time: number | null, line: number | null): void {
  if (said.role === null) return;
  entries.push({ id: String(entries.length), parent: entries.at(-1)?.id ?? null, ...said, time, marks: marksAt(line) });
}

/** The clean texts in a string or a list of blocks. Only blocks that are known to be shown are let through. */
export function textBlocks(content: unknown): string[] {
  const blocks = Array.isArray(content) ? content : [content];
  return listOf(blocks).flatMap((block) => {
    if (typeof block === 'string') return [cleanText(block)];
    const { type = 'text', text, thought } = fieldsOf(block);
    const isShown = typeof type === 'string' && /^(?:input_|output_)?text$/i.test(type) && !thought;
    return isShown && typeof text === 'string' ? [cleanText(text)] : [];
  });
}

export function joinBlocks(blocks: string[]): string {
  return blocks.filter((block) => block.trim() !== '').join('\n\n');
}

/** True for an id such as a UUID, which unrelated conversations do not share, and false for `u1`. */
export function isUnique(id: string): boolean {
  return id.length >= 16;
}
