import { counted } from '../../../common/wording.js';

/** A stretch of the time axis, in milliseconds or as shares of the whole axis. */
export interface TimeSpan {
  from: number;
  to: number;
}

export const SECOND = 1000;
export const DAY = 86_400 * SECOND;

/** In UTC. */
export function startOfDay(time: number): number {
  return Math.floor(time / DAY) * DAY;
}

export function lengthOf({ from, to }: TimeSpan): number {
  return to - from;
}

/** Such as "3 months", for a span of some weeks or more. */
export function durationOf(span: TimeSpan): string {
  const days = lengthOf(span) / DAY;
  if (days < 56) return counted(Math.round(days / 7), 'week');
  return days < 700 ? counted(Math.round(days / 30.44), 'month') : counted(Math.round(days / 365.25), 'year');
}

export function holds({ from, to }: TimeSpan, at: number): boolean {
  return from <= at && at <= to;
}

/** Moves a share of the axis back onto it, and changes its length only where it must. */
export function onAxis(shares: TimeSpan): TimeSpan {
  const length = Math.min(lengthOf(shares), 1);
  const from = Math.min(Math.max(shares.from, 0), 1 - length);
  return { from, to: from + length };
}

export function centredOn(at: number, length: number): TimeSpan {
  return { from: at - length / 2, to: at + length / 2 };
}

export function shifted(span: TimeSpan, share: number): TimeSpan {
  const distance = lengthOf(span) * share;
  return { from: span.from + distance, to: span.to + distance };
}
