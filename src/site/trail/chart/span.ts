/** A stretch of the time axis, in milliseconds. */
export interface Span {
  from: number;
  to: number;
}

export const SECOND = 1000;
export const DAY = 86_400 * SECOND;
/** Short enough to part savepoints that share a second. */
export const SHORTEST_SPAN = SECOND / 10;

const MARGIN = 0.04;

export function lengthOf({ from, to }: Span): number {
  return to - from;
}

export function holds({ from, to }: Span, at: number): boolean {
  return from <= at && at <= to;
}

/** The span that shows all the dated items, which are oldest first, with a margin at each end. */
export function spanAround(items: { at: number | null }[]): Span {
  const first = items[0]?.at ?? 0;
  const last = items.findLast(({ at }) => at !== null)?.at ?? 0;
  const margin = first === last ? 5 * DAY : Math.max((last - first) * MARGIN, SHORTEST_SPAN / 2);
  return { from: first - margin, to: last + margin };
}

/** Moves a span inside `whole`, and changes its length only where it must. */
export function within(whole: Span, span: Span): Span {
  const length = Math.min(Math.max(lengthOf(span), SHORTEST_SPAN), lengthOf(whole));
  const from = Math.min(Math.max(span.from, whole.from), whole.to - length);
  return { from, to: from + length };
}

export function centredOn(at: number, length: number): Span {
  return { from: at - length / 2, to: at + length / 2 };
}

export function shifted(span: Span, share: number): Span {
  const distance = lengthOf(span) * share;
  return { from: span.from + distance, to: span.to + distance };
}

/** Where a time lies in a span, from 0 to 1. */
export function shareOf(span: Span, at: number): number {
  return (at - span.from) / lengthOf(span);
}

export function timeAt(span: Span, share: number): number {
  return span.from + lengthOf(span) * share;
}
