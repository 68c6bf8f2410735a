// Cutting is repeatable: the same cut of text that was already cut gives the same result.
// That is why a site built from a collected file matches one built from the logs.
import { groupBy } from '../../common/group.js';
import type { Part } from '../types.js';
import { gapBefore } from './cut-fences.js';
import { append, GAP } from './parts.js';

const MAX_CHARACTERS = 4000;
/** A tag counts as about its usual length, so that a run of bare tags cannot make an endless excerpt. */
const TAG_CHARACTERS = 200;
const LONGEST_WORD = 40;

/** Characters `from` to `to` of one part. */
export interface Slice {
  index: number;
  from: number;
  to: number;
}

export function everything(parts: Part[]): Slice[] {
  return parts.map((part, index) => ({ index, from: 0, to: lengthOf(part) }));
}

export function beginning(parts: Part[]): Slice[] {
  return reach(parts, 0, 1, MAX_CHARACTERS).slices;
}

export function ending(parts: Part[]): Slice[] {
  return reach(parts, parts.length - 1, -1, MAX_CHARACTERS).slices;
}

/** The text nearest a tag. A side that ends early leaves its share to the other. */
export function around(parts: Part[], anchor: number): Slice[] {
  const side = (step: 1 | -1, extra = 0) => reach(parts, anchor + step, step, MAX_CHARACTERS / 2 + extra);
  const tag = { index: anchor, from: 0, to: TAG_CHARACTERS };
  return [...side(-1, side(1).spare).slices, tag, ...side(1, side(-1).spare).slices];
}

/** The given slices, which may overlap, with a gap wherever something is left out. */
export function keep(parts: Part[], slices: Slice[]): Part[] {
  const kept: Part[] = [];
  let end = { index: 0, offset: 0 };
  for (const { index, from, to } of slices.toSorted((a, b) => a.index - b.index || a.from - b.from)) {
    const part = parts[index];
    const start = index === end.index ? Math.max(from, end.offset) : from;
    if (!part || index < end.index || start >= to) continue;
    if (index > end.index || start > end.offset) append(kept, 'gap' in part ? GAP : gapBefore(parts, index, start));
    append(kept, 'text' in part ? { text: part.text.slice(start, to) } : part);
    end = to === lengthOf(part) ? { index: index + 1, offset: 0 } : { index, offset: to };
  }
  if (end.index < parts.length) append(kept, GAP);
  return kept;
}

/** Leaves out the given slices of text, and every savepoint that is not published. */
export function withhold(parts: Part[], slices: Slice[], isPublished: (id: string) => boolean): Part[] {
  const withheld = groupBy(slices, (slice) => slice.index);
  const remaining = parts.flatMap((part, index): Slice[] => {
    if ('savepoint' in part) return isPublished(part.savepoint) ? [{ index, from: 0, to: TAG_CHARACTERS }] : [];
    // A window grows outward from a tag, so it takes the start or the end of a text, never just its middle.
    const cuts: Slice[] = withheld.get(index) ?? [];
    const from = cuts.reduce((most, cut) => (cut.from === 0 ? Math.max(most, cut.to) : most), 0);
    const to = cuts.reduce((least, cut) => (cut.from > 0 ? Math.min(least, cut.from) : least), lengthOf(part));
    return [{ index, from, to }];
  });
  return keep(parts, remaining);
}

/** Takes up to `budget` characters in one direction, stopping at a gap. `spare` is the unused budget, if the message ended first. */
function reach(parts: Part[], start: number, step: 1 | -1, budget: number): { slices: Slice[]; spare: number } {
  const slices: Slice[] = [];
  let left = budget;
  for (let index = start; ; index += step) {
    const part = parts[index];
    if (!part) return { slices, spare: left };
    if ('gap' in part) break;
    if (lengthOf(part) > left) {
      if ('text' in part && left > LONGEST_WORD) slices.push({ index, ...wholeWords(part.text, step, left) });
      break;
    }
    slices.push({ index, from: 0, to: lengthOf(part) });
    left -= lengthOf(part);
  }
  return { slices, spare: 0 };
}

function wholeWords(text: string, step: 1 | -1, count: number): Pick<Slice, 'from' | 'to'> {
  const limit = step === 1 ? count : text.length - count;
  const candidates = Array.from({ length: LONGEST_WORD }, (_, distance) => limit - step * distance);
  const splitsPair = /[\udc00-\udfff]/.test(text.charAt(limit));
  const cut = candidates.find((offset) => /\s/.test(text.charAt(offset))) ?? (splitsPair ? limit - step : limit);
  return step === 1 ? { from: 0, to: cut } : { from: cut, to: text.length };
}

function lengthOf(part: Part): number {
  return 'text' in part ? part.text.length : TAG_CHARACTERS;
}
