import type { Message, Origin } from './types.js';

/** Visible text, and where in its file that stands. */
export type Prose = Pick<Message, 'text'> & Pick<Origin, 'marks' | 'linesRunOn'>;

/** The lines of its file on which ascending offsets into a message's text lie. */
export function linesAt({ text, origin }: Message, offsets: number[]): (number | null)[] {
  return linesIn({ text, ...origin }, offsets);
}

export function linesIn({ text, marks, linesRunOn }: Prose, offsets: number[]): (number | null)[] {
  let nextMark = 0;
  let line: number | null = null;
  let nextBreak = text.indexOf('\n');

  const passBreaksBefore = (offset: number): number => {
    let passed = 0;
    for (; nextBreak !== -1 && nextBreak < offset; passed++) nextBreak = text.indexOf('\n', nextBreak + 1);
    return passed;
  };

  return offsets.map((offset) => {
    for (let mark = marks[nextMark]; mark && mark.offset <= offset; mark = marks[++nextMark]) {
      passBreaksBefore(mark.offset);
      line = mark.line;
    }
    if (line !== null && linesRunOn) line += passBreaksBefore(offset);
    return line;
  });
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
