import { indentOf, quoteDepth, quoteWidth } from '../text/lines.js';
import { endOfLine, type Span, spanFrom, startOfLine } from '../text/spans.js';
import type { Leaf } from './blocks.js';

export interface PlacedLine extends Span {
  /** After the indent and the marks of its quotes and lists. */
  contentStart: number;
  quoteDepth: number;
}

/** Gives the line around an offset. It remembers the last, since one long line may hold many tags. */
export function lineFinder(text: string, leaves: Leaf[]): (offset: number) => PlacedLine {
  let line: PlacedLine = { start: 0, end: -1, contentStart: 0, quoteDepth: 0 };
  return (offset) => {
    if (offset < line.start || offset > line.end) line = placeLine(text, leaves, offset);
    return line;
  };
}

function placeLine(text: string, leaves: Leaf[], offset: number): PlacedLine {
  const [start, end] = [startOfLine(text, offset), endOfLine(text, offset)];
  const leaf = spanFrom(leaves, start);
  const written = text.slice(start, end);
  const opensLeaf = leaf !== undefined && leaf.start >= start && leaf.start <= end;
  const continued = leaf && leaf.start < start ? leaf.quoteDepth : 0;
  const marks = opensLeaf ? leaf.start - start : quoteWidth(written, continued);
  const contentStart = start + marks + indentOf(written.slice(marks));
  return { start, end, contentStart, quoteDepth: quoteDepth(written.slice(0, marks)) };
}
