import { matchFrom } from './spans.js';

const QUOTE_MARK = /\s*(?:>|&gt;) ?/y;

/** How many quote marks stand in the margin before a line's content. */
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
