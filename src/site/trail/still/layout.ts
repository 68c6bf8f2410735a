// Rows that are drawn at build time. Places are given for one width and written as percentages, so they stretch.
import type { Savepoint, Trail } from '../../../trail/types.js';
import { type Mention, mentionOf } from '../../mentions.js';
import { type Chart, readChart } from '../chart/chart.js';
import { chartData } from '../chart/data.js';
import { columnsOf } from '../chart/frame.js';
import { isChange, lastDatedIndex, type Matter } from '../chart/matters.js';
import type { Point } from '../chart/points.js';
import { type Standpoint, standpointOf } from '../chart/scene.js';
import { shapesOf } from '../chart/shapes.js';
import { headOf, noteOn } from '../chart/standing.js';
import type { Stroke } from '../chart/strokes.js';
import { type Tick, ticksOf } from '../chart/ticks.js';
import { timeScaleOf } from '../chart/time-scale.js';
import { dayOf } from '../chart/view.js';

export interface StillMark extends Mention {
  x: number;
}

export interface StillRow {
  head: Mention;
  note: string;
  marks: StillMark[];
  strokes: Stroke[];
  /** Where its line starts. */
  start: number;
}

export interface Still {
  rows: StillRow[];
  /** The axis's labels for each of `SIZES`. */
  axes: { size: string; width: number; ticks: Tick[] }[];
  /** Where the column of the undated starts, if there is one. */
  undatedAt: number | undefined;
}

interface PreparedChart {
  trail: Trail;
  chart: Chart;
  standpoint: Standpoint;
  matterOf: Map<Point, { matter: Matter; index: number; head: Point; note: string }>;
}

export const WIDTH = 420;
/** The least width of a picture on a wide screen and on a phone. Labels are fitted to each, and CSS shows one set. */
export const SIZES = { 'when-wide': 560, 'when-narrow': 288 };
/** A page's weight must not grow with its matter, so only this many steps on each side are drawn. */
const STEPS_EACH_WAY = 5;

const preparedCharts = new WeakMap<Trail, PreparedChart>();

/** Worked out once, since every savepoint's page asks. */
export function chartOf(trail: Trail, timeZone: string): PreparedChart {
  const cached = preparedCharts.get(trail);
  if (cached) return cached;
  const chart = readChart(chartData(trail, timeZone));
  const standpoint = standpointOf(chart);
  const matterOf: PreparedChart['matterOf'] = new Map();
  for (const matter of chart.matters) {
    const head = headOf(matter.points, standpoint) ?? matter.points[0];
    const note = noteOn(head, matter.points, standpoint);
    for (const [index, point] of matter.points.entries()) matterOf.set(point, { matter, index, head, note });
  }
  const source = { trail, chart, standpoint, matterOf };
  preparedCharts.set(trail, source);
  return source;
}

/** The matters that changed last, and after them the latest of those that never did. */
export function latestMatters(trail: Trail, timeZone: string, count: number): Still {
  const source = chartOf(trail, timeZone);
  const ranked = source.chart.matters
    .map(({ points }) => ({
      points,
      hasChanged: points.some(({ links }) => links.some(isChange)),
      last: lastDatedIndex(points),
    }))
    .sort((a, b) => Number(b.hasChanged) - Number(a.hasChanged) || b.last - a.last);
  return stillOf(
    source,
    ranked.slice(0, count).flatMap(({ points }) => points.slice(-1)),
    [],
  );
}

/** A savepoint's own matter. One that is alone is shown within its project's whole time. */
export function matterAround(trail: Trail, timeZone: string, { id, project }: Savepoint): Still {
  const source = chartOf(trail, timeZone);
  const pointsOf = (ids: (string | undefined)[]) => ids.flatMap((own) => source.chart.byId.get(own ?? '') ?? []);
  const [point] = pointsOf([id]);
  const inProject = trail.projects.get(project)?.savepoints ?? [];
  const isAlone = point && source.matterOf.get(point)?.matter.points.length === 1;
  return stillOf(source, pointsOf([id]), isAlone ? pointsOf([inProject[0]?.id, inProject.at(-1)?.id]) : []);
}

/** @param alsoOnAxis Savepoints that are not drawn, but that the axis must reach. */
function stillOf({ trail, matterOf, standpoint }: PreparedChart, anchors: Point[], alsoOnAxis: Point[]): Still {
  const byIndex = (a: Point, b: Point) => a.index - b.index;
  const rows = anchors.flatMap((anchor) => {
    const { matter, index = 0, head, note = '' } = matterOf.get(anchor) ?? {};
    if (!matter || !head) return [];
    const near = matter.points.slice(Math.max(0, index - STEPS_EACH_WAY), index + STEPS_EACH_WAY + 1);
    return [{ head, note, points: [...new Set([matter.points[0], ...near, head])].sort(byIndex) }];
  });
  const all = [...rows.flatMap(({ points }) => points), ...alsoOnAxis.filter(({ at }) => at !== null)].sort(byIndex);
  // Only a few savepoints are drawn and others may lie between them, so no stretch is folded as a quiet one.
  const scale = timeScaleOf(
    all.flatMap(({ at }) => at ?? []),
    { foldsGaps: false },
  );
  const columns = columnsOf(WIDTH, all);
  const xOf = (time: number) => scale.share(time) * columns.timeWidth;
  const plot = { ...columns, ...standpoint, origin: 0, xOf: ({ at }: Point) => xOf(at ?? 0) };
  // These pictures are too small to label hours.
  const hourless = new Set(scale.times.map((time) => Date.parse(dayOf(time))));
  const mentionAt = ({ id }: Point) => mentionOf(trail.byId.get(id) as Savepoint);

  function ticksAt(stretch: number): Tick[] {
    if (columns.timeWidth === 0) return [];
    const width = columns.timeWidth * stretch;
    return ticksOf({ scale, hourless, span: scale.whole, width, xOf: (time) => xOf(time) * stretch });
  }

  return {
    rows: rows.map(({ points, head, note }) => {
      const { marks, strokes, start } = shapesOf(points, plot, [head]);
      const placed = marks.map(({ point, x }) => ({ ...mentionAt(point), x }));
      return { head: mentionAt(head), note, marks: placed, strokes: strokes(), start };
    }),
    axes: Object.entries(SIZES).map(([size, width]) => ({ size, width, ticks: ticksAt(width / WIDTH) })),
    undatedAt: columns.undatedWidth > 0 ? columns.timeWidth : undefined,
  };
}

export function percent(x: number, width = WIDTH): string {
  return `${((x / width) * 100).toFixed(1)}%`;
}
