import { outlineOf } from '../../../plugins/remark-savepoint/outline.js';
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { byStart, spanAt } from '../../../plugins/remark-savepoint/syntax.js';
import type { Cut } from '../text/parts.js';

const HEADING = /^ {0,3}#{1,6}(?:[ \t]|$)|^\S.*\n(?:=+|-{2,})[ \t]*$/gm;

export interface Section extends Span {
  cuts: Cut[];
}

/** Splits a note at its headings. A `#` line in a tag, a comment or a code fence is no heading. */
export function splitIntoSections(text: string, cuts: Cut[]): Section[] {
  // A fence that never closes must not join all that follows it into one section.
  const fences = outlineOf(text).fences.filter((fence) => fence.end > fence.content.end);
  const headings = [...text.matchAll(HEADING)]
    .filter(({ index }) => !spanAt(fences, index))
    .map(({ index }): Cut => ({ start: index, end: index }));

  let section: Section = { start: 0, end: text.length, cuts: [] };
  const sections = [section];
  let cutUntil = 0;
  for (const mark of [...cuts, ...headings].sort(byStart)) {
    if (mark.end > mark.start) {
      section.cuts.push(mark);
      cutUntil = Math.max(cutUntil, mark.end);
    } else if (mark.start >= cutUntil) {
      section.end = mark.start;
      section = { start: mark.start, end: text.length, cuts: [] };
      sections.push(section);
    }
  }
  return sections;
}
