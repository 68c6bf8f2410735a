import { lineFinder } from '../markdown/margins.js';
import type { Source } from '../markdown/source.js';
import type { Opener } from './openers.js';

const ONLY_QUOTE_MARKS = /^(?:[\s>]|&gt;)*$/;

/** Where a tag starts: at the `||| key:value` lines that version 2.0 puts before it, or else at its name. */
export function startWithPipes({ text, leaves }: Source, opener: Opener, floor: number): number {
  const lineOf = lineFinder(text, leaves);
  let start = opener.start;
  let blankLines = 0;
  for (let end = opener.lineStart - 1; opener.startsLine && end > floor && blankLines < 2; ) {
    const { start: lineStart, contentStart } = lineOf(end);
    const content = text.slice(contentStart, end);
    const isEmpty = ONLY_QUOTE_MARKS.test(content);
    if (contentStart < floor || !(isEmpty || content.startsWith('|||'))) break;
    blankLines = isEmpty ? blankLines + 1 : 0;
    if (blankLines === 0) start = contentStart;
    end = lineStart - 1;
  }
  return start;
}

export function dropPipes(text: string): string {
  return text.replace(/^([^\S\n]*)\|\|\| ?/gm, '$1');
}
