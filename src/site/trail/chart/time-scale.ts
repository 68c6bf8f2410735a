// Work comes in bursts. So the axis is part clock and part count: each savepoint widens its own moment, and a long
// quiet stretch is folded away. Order is always true, and distance only roughly so.
import { cumsum, median, pairs, sum } from 'd3-array';
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { DAY, durationOf, lengthOf, startOfDay, type TimeSpan } from './span.js';

export interface Gap extends TimeSpan {
  /** Such as "3 months". */
  label: string;
}

export interface TimeScale {
  /** From a time to a share of the axis, from 0 to 1. */
  share: ScaleLinear<number, number>;
  whole: TimeSpan;
  gaps: Gap[];
  /** The distinct times on it, in order. */
  times: number[];
}

/** The shares of the axis that go by the count of savepoints and by the clock. Gaps and margins are added to these. */
const BY_COUNT = 0.55;
const BY_CLOCK = 0.45;
const GAP_WIDTH = 0.11;
const MARGIN = 0.02;

const MAX_GAPS = 5;
const SHORTEST_GAP = 21 * DAY;
/** A quiet stretch is folded when it is this many times the median stretch, and `GAP_SHARE` of the unfolded time. */
const GAP_IN_USUAL_STRETCHES = 3;
const GAP_SHARE = 0.12;

/** @param all In order. */
export function timeScaleOf(all: number[], { foldsGaps = true } = {}): TimeScale {
  const times = [...new Set(all)];
  const [first = 0, last = first] = [times[0], times.at(-1)];
  const stretches = pairs(times, (from, to) => ({ from, to }));
  const folded = longQuietStretches(foldsGaps ? stretches : []);
  const clockTime = sum(stretches, (stretch) => (folded.has(stretch) ? 0 : lengthOf(stretch)));
  const step = BY_COUNT / Math.max(times.length, 1);
  const margin = Math.max(step / 2, MARGIN);

  // Each break is a time, and the width of the axis between it and the break before.
  const breaks: [time: number, width: number][] = [
    [dayStartBefore(first), 0],
    [first, margin],
  ];
  const gaps: Gap[] = [];
  for (const stretch of stretches) {
    if (folded.has(stretch)) {
      const gap = { from: dayEndAfter(stretch.from), to: dayStartBefore(stretch.to), label: durationOf(stretch) };
      breaks.push([gap.from, margin], [gap.to, GAP_WIDTH], [stretch.to, margin]);
      gaps.push(gap);
    } else {
      breaks.push([stretch.to, step + (BY_CLOCK * lengthOf(stretch)) / clockTime]);
    }
  }
  breaks.push([dayEndAfter(last), margin]);

  const edges = cumsum(breaks, ([, width]: [number, number]) => width);
  const total = edges.at(-1) ?? 1;
  const share = scaleLinear(
    breaks.map(([time]) => time),
    Array.from(edges, (edge) => edge / total),
  ).clamp(true);
  return { share, whole: { from: dayStartBefore(first), to: dayEndAfter(last) }, gaps, times };
}

function longQuietStretches(stretches: TimeSpan[]): Set<TimeSpan> {
  const betweenDays = stretches
    .filter((stretch) => lengthOf(stretch) > DAY / 2)
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  let timeLeft = sum(stretches, lengthOf);
  const folded = new Set<TimeSpan>();
  for (const [index, stretch] of betweenDays.slice(0, MAX_GAPS).entries()) {
    const usual = median(betweenDays.toSpliced(index, 1), lengthOf) ?? DAY;
    if (lengthOf(stretch) < Math.max(SHORTEST_GAP, timeLeft * GAP_SHARE, usual * GAP_IN_USUAL_STRETCHES)) break;
    timeLeft -= lengthOf(stretch);
    folded.add(stretch);
  }
  return folded;
}

function dayStartBefore(time: number): number {
  return Math.min(startOfDay(time), time - 1);
}

function dayEndAfter(time: number): number {
  return startOfDay(time) + DAY;
}
