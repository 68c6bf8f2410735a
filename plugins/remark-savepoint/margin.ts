import { MAX_NESTING } from './limits.js';
import { matchFrom } from './spans.js';

const SPACE = String.raw`[^\S\r\n\u2028\u2029]`;
const MARK = String.raw`>|&gt;|(?:[-*+•]|\d{1,9}[.)])(?=\s)`;

/** What Markdown puts before a line's content: indent, quote marks and list markers. */
export const MARGIN = `(?:${SPACE}*(?:${MARK})){0,${MAX_NESTING}}${SPACE}*`;

const WHOLE_MARGIN = new RegExp(MARGIN, 'y');
const QUOTE_MARK = /\s*(?:>|&gt;) ?/y;

export function marginAt(text: string, lineStart: number): string {
  return matchFrom(WHOLE_MARGIN, text, lineStart)?.[0] ?? '';
}

export function quoteDepth(margin: string): number {
  return margin.match(/>|&gt;/g)?.length ?? 0;
}

/** How many characters the line's first `depth` quote marks take. */
export function quoteWidth(line: string, depth: number): number {
  let width = 0;
  for (let level = 0; level < depth; level++) {
    const mark = matchFrom(QUOTE_MARK, line, width);
    if (!mark) break;
    width += mark[0].length;
  }
  return width;
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}
