import { readTimestamp, type Span } from '../../../plugins/remark-savepoint/syntax.js';
import { timeOf } from '../shared/time.js';

/** As in `_**Agent - sidechain (a-model 2026-01-02 03:04:05Z)**_`. */
export const LABEL = /^_\*\*(User|Agent|Assistant)(\s-\ssidechain)?(?:[^\n*]{1,2}\((.*)\))?\*\*_[^\S\n]*$/gm;
export const TIME = /\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:.Z+-]*/;
/** The rules between messages and between their parts, and the comments that hold their ids. */
const DIVIDERS = /^\s*<!-- message-id: .*-->|(?:^|\n)(?:\s*\n---\n)+(?=\s*$)/g;

/** The text between one label and the next. */
export interface Section extends Span {
  role: 'user' | 'assistant';
  isSubagent: boolean;
  /** The model and the time, as the label gives them. */
  details: string;
}

export function sectionsIn(text: string): Section[] {
  const labels = [...text.matchAll(LABEL)];
  return labels.map(({ 0: label, 1: speaker, 2: sidechain, 3: details = '', index }, at) => ({
    role: speaker === 'User' ? 'user' : 'assistant',
    isSubagent: sidechain !== undefined,
    details,
    start: index + label.length,
    end: labels[at + 1]?.index ?? text.length,
  }));
}

/** @param masked The file's text with its machinery overwritten by NUL characters, which clean text never holds. */
export function wordsIn(masked: string, { start, end }: Span): string {
  return masked.slice(start, end).replace(/\0+/g, '').replace(DIVIDERS, '');
}

export function timeIn(label: string): number | null {
  return timeOf(readTimestamp(TIME.exec(label)?.[0] ?? '')?.timestamp);
}
