import { byStart, type Span } from '../../../plugins/remark-savepoint/syntax.js';
import type { ParsedText } from '../../tags/parse-text.js';
import { unseenSpans } from '../../tags/unseen.js';
import type { Part } from '../types.js';

export const GAP: Part = { gap: true };

/** A stretch of text to take out, and what stands in its place. */
export interface Cut extends Span {
  part?: Part;
}

export function unseenCuts(parsed: ParsedText): Cut[] {
  return unseenSpans(parsed).map(({ start, end, shown }) => ({ start, end, ...(shown && { part: { text: shown } }) }));
}

export function splitIntoParts(text: string, cuts: Cut[], within: Span = { start: 0, end: text.length }): Part[] {
  const parts: Part[] = [];
  let cursor = within.start;
  for (const cut of cuts.toSorted(byStart)) {
    if (cut.start > cursor) append(parts, { text: text.slice(cursor, cut.start) });
    if (cut.part) append(parts, cut.part);
    cursor = Math.max(cursor, cut.end);
  }
  append(parts, { text: text.slice(cursor, within.end) });
  return parts;
}

/** Adds a part, joining text to text. Of two gaps the later stays, since it knows the text that follows. */
export function append(parts: Part[], part: Part): void {
  const last = parts.at(-1);
  if ('text' in part && last && 'text' in last) parts[parts.length - 1] = { text: last.text + part.text };
  else if ('gap' in part && last && 'gap' in last) parts[parts.length - 1] = part;
  else if (!('text' in part) || part.text !== '') parts.push(part);
}

export function hasContent(parts: Part[]): boolean {
  return hasWords(parts) || parts.some((part) => 'savepoint' in part);
}

/** Whether there is anything to read besides tags. */
export function hasWords(parts: Part[] | null | undefined): boolean {
  return parts?.some((part) => 'text' in part && part.text.trim() !== '') ?? false;
}

/** Where each savepoint first stands among the parts. */
export function anchorsOf(parts: Part[]): Map<string, number> {
  const anchors = new Map<string, number>();
  for (const [index, part] of parts.entries()) {
    if ('savepoint' in part && !anchors.has(part.savepoint)) anchors.set(part.savepoint, index);
  }
  return anchors;
}
