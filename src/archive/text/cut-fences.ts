// A cut inside a code block leaves out its opening line, and its closing line would then turn prose into code.
import { type Fence, findFences, isClosed } from '../../../plugins/remark-savepoint/code.js';
import { startOfLine } from '../../../plugins/remark-savepoint/syntax.js';
import type { Part } from '../types.js';

/**
 * A gap that says in which fence the text after it resumes: the fence's margin and marker, or '' for none. It says
 * nothing where that text has no marker to mistake, and in what a release collected.
 */
export type FenceGap = Extract<Part, { gap: true }>;

const STAND_IN = '\n\n.\n\n';

/** The gap that stands before the text at an offset of one of some parts. */
export function gapBefore(parts: Part[], index: number, offset: number): FenceGap {
  const from = parts.findLastIndex((part, at) => at <= index && 'gap' in part) + 1;
  const to = parts.findIndex((part, at) => at > index && 'gap' in part);
  const textOf = (some: Part[]) => some.map((part) => ('text' in part ? part.text : STAND_IN)).join('');
  const run = textOf(parts.slice(from, to === -1 ? undefined : to));
  const opening = from > 0 ? openingOf(run, parts[from - 1] as FenceGap) : '';
  const text = opening + run;
  const at = opening.length + textOf(parts.slice(from, index)).length + offset;

  const fences = findFences(text);
  const fence = fences.find(({ start, end }) => start < at && at < end);
  if (fence) return { gap: true, fence: markerWithMargin(text, fence) };
  return fences.some(({ start }) => start >= at) ? { gap: true, fence: '' } : { gap: true };
}

/** The text after a gap, with the line that opened its fence put back. */
export function withFenceReopened(text: string, gap: FenceGap): string {
  const opening = openingOf(text, gap);
  const indent = /^ +(?=[`~])/.exec(opening)?.[0];
  if (!indent) return opening + text;
  // The list that indented it is left out too, and without that a deep indent would make all of it one code block.
  const lines = (opening + text).split('\n');
  const end = lines.findIndex((line, at) => at > 1 && line.trim() !== '' && !line.startsWith(indent));
  const outdented = (line: string) => (line.startsWith(indent) ? line.slice(indent.length) : line);
  return lines.map((line, at) => (end === -1 || at < end ? outdented(line) : line)).join('\n');
}

/** A fence's opening line, and the margin of the line after it, in whose middle the text begins. */
function openingOf(text: string, { fence = guessFence(text) }: FenceGap): string {
  const margin = fence.replace(/[`~]+$/, '');
  return fence && `${fence}\n${text.startsWith(margin) ? '' : margin}`;
}

/** If the first marker is bare and one is left without a partner, the first closes a block. */
function guessFence(text: string): string {
  const fences = findFences(text);
  return fences[0]?.info === '' && !fences.every(isClosed) ? markerWithMargin(text, fences[0]) : '';
}

function markerWithMargin(text: string, { start, marker }: Fence): string {
  return text.slice(startOfLine(text, start), start).replaceAll('\t', '    ').replace(/[^>]/g, ' ') + marker;
}
