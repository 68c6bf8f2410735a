import { byStart, type Span } from '../../../plugins/remark-savepoint/syntax.js';
import type { Cut } from '../text/parts.js';

export interface NoteSection extends Span {
  cuts: Cut[];
}

/** Splits a note at its headings. A `#` line inside a cut, such as a tag's headline, is no heading. */
export function splitIntoSections(text: string, cuts: Cut[], headings: Span[]): NoteSection[] {
  let section: NoteSection = { start: 0, end: text.length, cuts: [] };
  const sections = [section];
  let cutUntil = 0;
  for (const mark of [...cuts, ...headings.map(({ start }): Cut => ({ start, end: start }))].sort(byStart)) {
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
