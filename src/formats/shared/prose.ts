import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { readText } from '../../files/text.js';
import type { ByteSource } from '../../files/types.js';
import type { LineMark, Prose } from '../types.js';
import { cleanText } from './clean-text.js';
import { ELIDED, TextBudget } from './text-budget.js';

/** Some text, and the line on which it begins. */
export interface Piece {
  text: string;
  line: number;
}

export async function readProse(source: ByteSource): Promise<Prose> {
  const pieces: Piece[] = [];
  const budget = new TextBudget(1);
  let line = 1;
  for await (const text of readCleanText(source)) {
    pieces.push({ text, line });
    line += countLineBreaks(text);
    budget.apply(pieces);
  }
  budget.reportTo(source.report);
  const marked = pieces.map((piece) => (piece.text === ELIDED ? { ...piece, text: `\n${ELIDED}\n\n` } : piece));
  return joinPieces(marked, true);
}

/** In runs of whole lines, so that none begins inside a word, an escape or a CRLF. */
export async function* readCleanText(source: ByteSource): AsyncIterable<string> {
  for await (const text of readText(source)) if (text !== '') yield cleanText(text);
}

export function joinPieces(pieces: Piece[], linesRunOn: boolean): Prose {
  const marks: LineMark[] = [];
  let offset = 0;
  for (const { text, line } of pieces) {
    if (line !== marks.at(-1)?.line) marks.push({ offset, line });
    offset += text.length;
  }
  return { text: pieces.map(({ text }) => text).join(''), marks, linesRunOn };
}

/** Some ascending stretches of a text as one, with each still on its own lines of the file. */
export function sliceProse(prose: Prose, spans: Span[]): Prose {
  const cuts = spans.flatMap(({ start, end }) => {
    const starts = [start, ...prose.marks.map(({ offset }) => offset).filter((at) => at > start && at < end)];
    return starts.map((at, index) => ({ start: at, end: starts[index + 1] ?? end }));
  });
  const lines = linesIn(
    prose,
    cuts.map(({ start }) => start),
  );
  const pieces = cuts.map(({ start, end }, index) => ({ text: prose.text.slice(start, end), line: lines[index] ?? 1 }));
  return joinPieces(pieces, prose.linesRunOn);
}

/** The lines of its file on which ascending offsets into a text lie. */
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
