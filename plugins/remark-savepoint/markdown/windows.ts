import type { Span } from '../text/spans.js';

/** Some of remark's work grows with the square of its input, so a longer block is cut at a line's end. */
export const MAX_WINDOW = 8 * 1024;

/** An unindented line after a blank one ends every paragraph, quote and list item before it. */
const BLOCK_BOUNDARY = /\n[^\S\n]*\n(?=\S)/;

/** The run of whole blocks that begins at an offset. Only a fence or a comment can go on into the next. */
export function windowAt(text: string, start: number): Span {
  const ahead = text.slice(start, start + MAX_WINDOW);
  const boundary = BLOCK_BOUNDARY.exec(ahead);
  const wholeLines = ahead.length === MAX_WINDOW ? ahead.lastIndexOf('\n') + 1 : 0;
  return { start, end: start + (boundary ? boundary.index + boundary[0].length : wholeLines || ahead.length) };
}
