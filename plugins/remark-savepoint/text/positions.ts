import type { Node } from 'mdast';
import { type Span, spanFrom } from './spans.js';

type Position = NonNullable<Node['position']>;
export type Locate = (span: Span) => Position;

/** Gives lines and columns for offsets into the text. The lines are counted when first asked for. */
export function locator(text: string): Locate {
  let lines: (Span & { number: number })[] | undefined;
  const point = (offset: number) => {
    lines ??= numberedLines(text);
    const line = spanFrom(lines, offset) ?? { start: 0, number: 1 };
    return { line: line.number, column: offset - line.start + 1, offset };
  };
  return ({ start, end }) => ({ start: point(start), end: point(end) });
}

export function spanOf({ position }: Node): Span | undefined {
  const [start, end] = [position?.start.offset, position?.end.offset];
  return start === undefined || end === undefined ? undefined : { start, end };
}

function numberedLines(text: string) {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? Infinity, number: index + 1 }));
}
