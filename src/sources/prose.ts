import { countLineBreaks, type Prose } from '../chats/lines.js';
import type { LineMark } from '../chats/types.js';
import { cleanText } from './clean-text.js';
import { type Chunks, decodeChunks } from './encoding.js';
import { MB } from './limits.js';
import type { Report } from './rules.js';
import { LEFT_OUT, reportLeftOut, TextBudget } from './text-budget.js';

/** Some text, and the line on which it begins. */
export interface Piece {
  text: string;
  line: number;
}

export async function readPlainText(chunks: Chunks, report: Report): Promise<Prose> {
  const pieces: Piece[] = [];
  const budget = new TextBudget(1);
  let line = 1;
  for await (const text of cleanPieces(chunks)) {
    pieces.push({ text, line });
    line += countLineBreaks(text);
    budget.apply(pieces);
  }
  reportLeftOut(budget, report);
  const marked = pieces.map((piece) => (piece.text === LEFT_OUT ? { ...piece, text: `\n${LEFT_OUT}\n\n` } : piece));
  return joinPieces(marked, true);
}

/** Cuts at line ends, so that no piece begins inside a word, an escape or a CRLF. A very long line is cut at a space. */
export async function* cleanPieces(chunks: Chunks): AsyncIterable<string> {
  let held = '';
  for await (const text of decodeChunks(chunks)) {
    const end = text.lastIndexOf('\n') + 1 || (held.length > MB ? text.lastIndexOf(' ') + 1 || text.length : 0);
    if (end > 0) yield cleanText(held + text.slice(0, end));
    held = end > 0 ? text.slice(end) : held + text;
  }
  if (held !== '') yield cleanText(held);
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
