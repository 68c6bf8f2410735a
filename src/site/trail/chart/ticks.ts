import { scaleUtc } from 'd3-scale';
import { monthName } from '../../shared/dates.js';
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
  const interval = (times[1] ?? span.to) - (times[0] ?? span.from);
  let previous = '';
  return times.map((time) => {
    const [label, context] = wordsFor(new Date(time).toISOString(), interval);
    const tick = { share: shareOf(span, time), label, context: context === previous ? '' : context };
    previous = context;
    return tick;
  });
}

/** `2026-10-09` as "9 Oct 2026". */
export function dayLabel(day: string): string {
  return `${Number(day.slice(8, 10))} ${monthName(day).slice(0, 3)} ${day.slice(0, 4)}`;
}

/** D3 takes a count as a hint, and may give half or twice as many. One tick alone would give no scale. */
function roundTimes({ from, to }: Span, count: number): number[] {
  const scale = scaleUtc().domain([from, to]);
  const choices = [count, count / 1.5, count * 2, count * 4].map((hint) => scale.ticks(hint).map(Number));
  const usable = choices.filter(({ length }) => length >= 2);
  const times = usable.find(({ length }) => length <= count * 1.4) ?? usable[0] ?? [];
  const usual = (to - from) / times.length;
  if (times.length > count * 1.4) return everyOther(times);
  // Counting in twos puts the 31st right beside the 1st.
  return times.filter((time, index) => (times[index + 1] ?? Infinity) - time > usual * 0.6);
}

/** Counted from a fixed time, so that panning does not swap the two halves. */
function everyOther(times: number[]): number[] {
  const [first = 0, second = 1] = times;
  const isFirstKept = Math.round(first / (second - first)) % 2 === 0;
  return times.filter((_, index) => (index % 2 === 0) === isFirstKept);
}

function wordsFor(time: string, interval: number): [label: string, context: string] {
  const [year, month] = [time.slice(0, 4), monthName(time).slice(0, 3)];
  if (interval >= 365 * DAY) return [year, ''];
  if (interval >= 28 * DAY) return [month, year];
  if (interval >= DAY) return [`${Number(time.slice(8, 10))} ${month}`, year];
  const end = interval >= 60 * SECOND ? 16 : interval >= SECOND ? 19 : 22;
  return [time.slice(11, end), dayLabel(time)];
}
