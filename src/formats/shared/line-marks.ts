import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import type { LineMark, Prose } from '../types.js';
import { linesIn } from './prose.js';
import { ELIDED } from './text-budget.js';

/** A message, and the stretch of a file's text that it was cut from. */
interface Cutting extends Span {
  text: string;
}

/**
 * Gives each of some messages, in order, the lines of the file on which its own lines stand.
 * @param masked The file's text with its machinery overwritten.
 */
export function withMarks<Item extends Cutting>(prose: Prose, items: Item[], masked = prose.text) {
  const starts = items.map((item) => lineStarts(item, masked, prose.linesRunOn));
  const lines = linesIn(
    prose,
    starts.flat().map(({ inFile }) => inFile),
  ).values();
  return items.map((item, index) => ({
    ...item,
    marks: (starts[index] ?? []).map(({ offset }): LineMark => ({ offset, line: lines.next().value ?? 1 })),
  }));
}

/** Finds each line of a message in its stretch, up to the first that a cut has changed. */
function lineStarts(
  { text, start, end }: Cutting,
  whole: string,
  linesRunOn: boolean,
): { offset: number; inFile: number }[] {
  const stretch = whole.slice(start, end);
  const uncut = linesRunOn && !text.includes(ELIDED) ? stretch.indexOf(text) : -1;
  if (uncut !== -1) return [{ offset: 0, inFile: start + uncut }];
  const starts = [];
  let searchFrom = 0;
  for (const { 0: line, index: offset } of text.matchAll(/[^\n]+/g)) {
    const found = stretch.indexOf(line, searchFrom);
    if (found === -1) break;
    starts.push({ offset, inFile: start + found });
    searchFrom = found + line.length;
  }
  return starts.length > 0 ? starts : [{ offset: 0, inFile: start }];
}
