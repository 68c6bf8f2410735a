// When the savepoints of several groups were made, on one even axis.
import { max, rollup } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { Savepoint } from '../../../trail/types.js';
import { shapesOf } from '../chart/shapes.js';
import { timeScaleOf } from '../chart/time-scale.js';
import { type Axis, type Drawn, plotOf, pointsOf, type StaticMark, staticMarks, WIDTH } from './layout.js';

/** It has marks, or where they would be too many, a path of bars. */
export interface Strip {
  marks: StaticMark[];
  bars: string;
}

export const STRIP_HEIGHT = 26;

const BAR_STEP = 8;
const BAR_WIDTH = 6;

export function stripsOf(site: Drawn, groups: Savepoint[][]): { axis: Axis; strips: Strip[] } {
  const all = pointsOf(site, [...new Set(groups.flat())]);
  const uneven = timeScaleOf(
    all.flatMap(({ at }) => at ?? []),
    { foldsGaps: false },
  );
  const { axis, plot } = plotOf(all, { ...uneven, share: scaleLinear([uneven.whole.from, uneven.whole.to], [0, 1]) });
  const rows = groups.map((group) => pointsOf(site, group));
  const shapes = rows.map((points) => shapesOf(points, plot, []));
  if (shapes.every(({ cells }) => cells.length === 0)) {
    return { axis, strips: shapes.map(({ marks }) => ({ marks: staticMarks(site, marks), bars: '' })) };
  }

  const counts = rows.map((points) =>
    rollup(
      points,
      ({ length }) => length,
      (point) => Math.floor((point.at === null ? (plot.timeWidth + WIDTH) / 2 : plot.xOf(point)) / BAR_STEP),
    ),
  );
  const tallest = max(counts, (own) => max(own.values())) ?? 1;
  const bar = ([place, count]: [number, number]) => {
    const height = Math.max(3, Math.round((STRIP_HEIGHT - 4) * Math.sqrt(count / tallest)));
    return `M${Math.min(place * BAR_STEP, WIDTH - BAR_WIDTH)} ${STRIP_HEIGHT}v-${height}h${BAR_WIDTH}v${height}z`;
  };
  return { axis, strips: counts.map((own) => ({ marks: [], bars: Array.from(own, bar).join('') })) };
}
