import { isBlank, marginAt } from './margin.js';
import type { Opener } from './openers.js';
import { startOfLine } from './spans.js';

/** Where a tag starts: at the `||| key:value` lines that version 2.0 puts before it, or else at its name. */
export function startWithPipes(text: string, opener: Opener, floor: number): number {
  let start = opener.start;
  let blankLines = 0;
  for (let end = opener.lineStart - 1; opener.startsLine && end > floor && blankLines < 2; ) {
    const lineStart = startOfLine(text, end);
    const contentStart = lineStart + marginAt(text, lineStart).length;
    const content = text.slice(contentStart, end);
    if (contentStart < floor || !(isBlank(content) || content.startsWith('|||'))) break;
    blankLines = isBlank(content) ? blankLines + 1 : 0;
    if (blankLines === 0) start = contentStart;
    end = lineStart - 1;
  }
  return start;
}

export function dropPipes(text: string): string {
  return text.replace(/^([^\S\n]*)\|\|\| ?/gm, '$1');
}
