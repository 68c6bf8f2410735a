// Pictures that are drawn at build time. Places are given for one width and written as percentages, so they stretch.
import type { Savepoint } from '../../../trail/types.js';
import { type Mention, mentionOf } from '../../mentions.js';
import type { Site } from '../../site.js';
import { timeColumnsOf } from '../chart/frame.js';
import type { Point } from '../chart/points.js';
import { chartOf } from '../chart/prepared.js';
import { shapesOf } from '../chart/shapes.js';
import { startOfDay } from '../chart/span.js';
import type { Stroke } from '../chart/strokes.js';
import { type Tick, ticksOf } from '../chart/ticks.js';
import { type TimeScale, timeScaleOf } from '../chart/time-scale.js';

export type Drawn = Pick<Site, 'trail' | 'dates'>;

export interface StaticMark extends Mention {
  x: number;
}

export interface Axis {
  /** Its labels for each of `SIZES`. */
  sizes: { size: string; width: number; ticks: Tick[] }[];
  /** Where the column of the undated starts, if there is one. */
  undatedAt: number | undefined;
}

export interface StaticRow {
  axis: Axis;
  marks: StaticMark[];
  strokes: Stroke[];
}

/** Room for 24 marks, side by side. */
export const WIDTH = 720;
/** The least width of a picture on a wide screen and on a phone. Labels are fitted to each, and CSS shows one set. */
export const SIZES = { 'when-wide': 560, 'when-narrow': 288 };
/** Both are larger than the chart's, because a phone shows the picture at half its width. */
const MARK_SPACING = 26;
const UNDATED_WIDTH = 112;

/** A few savepoints and the links between them, on an axis of their own. */
export function rowOf(site: Drawn, savepoints: Savepoint[]): StaticRow {
  const points = pointsOf(site, savepoints);
  // A gap here may hold savepoints that are not drawn, so it is not folded as a quiet stretch.
  const scale = timeScaleOf(
    points.flatMap(({ at }) => at ?? []),
    { foldsGaps: false },
  );
  const { axis, plot } = plotOf(points, scale);
  const { marks, strokes } = shapesOf(points, { ...plot, spacing: MARK_SPACING }, points);
  return { axis, marks: staticMarks(site, marks), strokes: strokes() };
}

/** Oldest first. */
export function pointsOf({ trail, dates }: Drawn, savepoints: Savepoint[]): Point[] {
  const { byId } = chartOf(trail, dates.timeZone);
  return savepoints.flatMap(({ id }) => byId.get(id) ?? []).sort((a, b) => a.index - b.index);
}

export function staticMarks({ trail }: Drawn, marks: { point: Point; x: number }[]): StaticMark[] {
  return marks.map(({ point, x }) => ({ ...mentionOf(trail.byId.get(point.id) as Savepoint), x }));
}

export function plotOf(points: Point[], scale: TimeScale) {
  const columns = timeColumnsOf(WIDTH, points, UNDATED_WIDTH);
  const { timeWidth, undatedWidth } = columns;
  const xOf = (time: number) => scale.share(time) * timeWidth;
  // These pictures are too small to label hours.
  const hourless = new Set(scale.times.map(startOfDay));
  const ticksAt = (stretch: number) =>
    ticksOf({ scale, hourless, span: scale.whole, width: timeWidth * stretch, xOf: (time) => xOf(time) * stretch });
  const axis: Axis = {
    sizes: Object.entries(SIZES).map(([size, width]) => ({
      size,
      width,
      ticks: timeWidth > 0 ? ticksAt(width / WIDTH) : [],
    })),
    undatedAt: undatedWidth > 0 ? timeWidth : undefined,
  };
  return { axis, plot: { ...columns, isMadeByThen: () => true, origin: 0, xOf: ({ at }: Point) => xOf(at ?? 0) } };
}

export function percent(x: number, width = WIDTH): string {
  return `${((x / width) * 100).toFixed(1)}%`;
}
