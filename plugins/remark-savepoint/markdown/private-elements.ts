import { PRIVATE_ELEMENT } from '../text/patterns.js';
import { type Span, spanAt, startOfLine } from '../text/spans.js';
import type { Blocks } from './blocks.js';

export const PRIVATE_MARKS = new RegExp(PRIVATE_ELEMENT, 'gi');

type Mark = Span & { closes: boolean };

/** Each `<private>…</private>`, also in a fence. Nested pairs and spare closing tags only ever lengthen one. */
export function findPrivateElements(text: string, { fences, inlineCode }: Blocks): Span[] {
  const marks = Array.from(text.matchAll(PRIVATE_MARKS), ({ 0: written, 1: slash, index }) => ({
    start: index,
    end: index + written.length,
    closes: slash !== undefined,
  })).filter((mark) => !isMention(text, mark, inlineCode));

  const elements: Span[] = [];
  const unclosed: Mark[] = [];
  for (const mark of marks) {
    const start = mark.closes ? (unclosed.pop() ?? elements.at(-1))?.start : undefined;
    if (start !== undefined) elements.push({ start, end: mark.end });
    if (!mark.closes) unclosed.push(mark);
  }
  for (const mark of unclosed.filter((opener) => opensPassage(text, opener))) {
    elements.push({ start: mark.start, end: spanAt(fences, mark.start)?.content.end ?? text.length });
  }
  return elements.filter(({ start, end }) => end > start);
}

/** Inline code that holds a tag alone, or a pair around dots, is about the syntax. */
function isMention(text: string, mark: Span, inlineCode: Span[]): boolean {
  const code = spanAt(inlineCode, mark.start);
  return code !== undefined && !/[\p{L}\p{N}]/u.test(text.slice(code.start, code.end).replace(PRIVATE_MARKS, ''));
}

/** Without a closing tag, the word may be a placeholder or a log's own redaction, as in "user <private> left". */
function opensPassage(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(startOfLine(text, start), start - 80), start);
  return /^[^\p{L}]*$|[.!?] +$/u.test(before) || /[\p{L}\p{N}]/u.test(text.charAt(end));
}
