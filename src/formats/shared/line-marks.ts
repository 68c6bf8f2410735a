import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { type LineMark, linesIn, type Prose } from './prose.js';

/** A message, and the stretch of a file's text that it was cut from. */
interface Cutting extends Span {
  text: string;
}

/** For each of some messages in order, the lines of the file on which its own lines stand. */
export function marksOf(prose: Prose, cuttings: Cutting[], searched = prose.text): LineMark[][] {
  const starts = cuttings.map((cutting) => lineStarts(cutting, searched));
  const lines = linesIn(
    prose,
    starts.flat().map(({ inFile }) => inFile),
  ).values();
  return starts.map((own) => own.map(({ offset }) => ({ offset, line: lines.next().value ?? 1 })));
}

/** Finds each line of a message in its stretch, up to the first that a cut has changed. */
function lineStarts({ text, start, end }: Cutting, whole: string): { offset: number; inFile: number }[] {
  const stretch = whole.slice(start, end);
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
