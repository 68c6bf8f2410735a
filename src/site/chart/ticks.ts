import { scaleUtc } from 'd3-scale';
import { monthName } from '../dates.js';
import { DAY, SECOND, type Span, shareOf } from './span.js';

export interface Tick {
  /** From 0 to 1. */
  share: number;
  label: string;
  /** The year or the day, where it is not that of the tick before. */
  context: string;
}

/** At most about `count` round times. */
export function ticksOf(span: Span, count: number): Tick[] {
  const times = roundTimes(span, count);
  const interval = Number(times[1] ?? span.to) - Number(times[0] ?? span.from);
  let previous = '';
  return times.map((time) => {
    const [label, context] = wordsFor(time.toISOString(), interval);
    const tick = { share: shareOf(span, Number(time)), label, context: context === previous ? '' : context };
    previous = context;
    return tick;
  });
}

/** `2026-10-09` as "9 Oct 2026". */
export function dayLabel(day: string): string {
  return `${Number(day.slice(8, 10))} ${monthName(day).slice(0, 3)} ${day.slice(0, 4)}`;
}

/** D3 takes a count as a hint, and may give twice as many. */
function roundTimes({ from, to }: Span, count: number): Date[] {
  const times = scaleUtc().domain([from, to]).ticks(count);
  if (times.length > count * 1.4 && count > 1) return roundTimes({ from, to }, count - 1);
  // Counting in twos puts the 31st right beside the 1st.
  const usual = (to - from) / times.length;
  return times.filter((time, index) => Number(times[index + 1] ?? Infinity) - Number(time) > usual * 0.6);
}

function wordsFor(time: string, interval: number): [label: string, context: string] {
  const [year, month] = [time.slice(0, 4), monthName(time).slice(0, 3)];
  if (interval >= 365 * DAY) return [year, ''];
  if (interval >= 28 * DAY) return [month, year];
  if (interval >= DAY) return [`${Number(time.slice(8, 10))} ${month}`, year];
  const end = interval >= 60 * SECOND ? 16 : interval >= SECOND ? 19 : 22;
  return [time.slice(11, end), dayLabel(time)];
}
