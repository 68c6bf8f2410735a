// What a view shows, before any of it has a place on the screen.
import { recordStatusBeforeSuccessor } from '../../../archive/record-status.js';
import { isAnswered, isStatedRevision, statusOf } from '../../../trail/status.js';
import type { Status } from '../../../trail/types.js';
import type { Chart } from './chart.js';
import { lineageOf } from './lineage.js';
import { type Matter, rankByProject } from './matters.js';
import { FILTERS, type Point } from './points.js';
import { holds, startOfDay, type TimeSpan } from './span.js';
import { type TimeScale, timeScaleOf } from './time-scale.js';
import { endOfDay, type View } from './view.js';

/** What the filters and the search leave. It is the costly part of a scene, and outlasts any pan or change of day. */
export interface Filtered {
  chart: Chart;
  /** Oldest first. */
  shown: Point[];
  /** By project, each with only its shown savepoints. */
  matters: Map<string, Matter[]>;
  scale: TimeScale;
  /** Each savepoint's share of the axis, by its index. */
  shares: Float64Array;
  /** The days that hold a savepoint with no hour. */
  hourless: Set<number>;
}

/** How things stood on a day, or stand now. */
export interface Standpoint {
  /** Whether it had been made by the as-of day. An undated one counts only when no day is set. */
  isMadeByThen(point: Point): boolean;
  statusOf(point: Point): Status;
  /** True for a drift that had been answered. */
  isAnswered(point: Point): boolean;
}

export interface Scene extends Filtered, Standpoint {
  asOf: string;
  /** Left out when a filter hides it. */
  selected: Point | undefined;
  /** The selected savepoint and all that is linked to it, or nothing. */
  lineage: Set<Point>;
}

/** @param matches The ids that the view's search found, if it has one. */
export function filterChart(chart: Chart, view: View, matches?: Set<string>): Filtered {
  const isShown = (point: Point) => filtersHiding(point, view).length === 0 && (matches?.has(point.id) ?? true);
  const shown = chart.points.filter(isShown);
  const matters = chart.matters.flatMap((matter): Matter[] => {
    const [first, ...later] = matter.points.filter(isShown);
    return first ? [{ ...matter, points: [first, ...later] }] : [];
  });
  const scale = timeScaleOf(shown.flatMap(({ at }) => at ?? []));
  const shares = new Float64Array(chart.points.length);
  for (const { index, at } of shown) shares[index] = scale.share(at ?? 0);
  const hourless = shown.flatMap(({ at, isDateAlone }) => (isDateAlone ? startOfDay(at ?? 0) : []));
  return { chart, shown, matters: rankByProject(matters), scale, shares, hourless: new Set(hourless) };
}

export function standpointOf({ byId }: Chart, asOf: string): Standpoint {
  const end = asOf ? endOfDay(asOf) : undefined;
  const isMadeByThen = ({ at }: Point) => end === undefined || (at !== null && at < end);
  // The date of an unpublished successor is not given out, so its link counts on every day.
  const backlinksOf = ({ backlinks }: Point) =>
    backlinks.filter(({ from }) => {
      const later = byId.get(from ?? '');
      return !later || isMadeByThen(later);
    });
  return {
    isMadeByThen,
    statusOf(point) {
      const backlinks = backlinksOf(point);
      const isReplacedLater = point.backlinks.some((link) => isStatedRevision(link) && !backlinks.includes(link));
      const recordStatus = isReplacedLater ? recordStatusBeforeSuccessor(point.recordStatus) : point.recordStatus;
      return statusOf({ ...point, backlinks, recordStatus });
    },
    isAnswered: (point) => isAnswered({ backlinks: backlinksOf(point) }),
  };
}

export function sceneOf(filtered: Filtered, view: View): Scene {
  const { chart, shown } = filtered;
  const standpoint = standpointOf(chart, view.asOf);
  const named = chart.byId.get(view.selected);
  const selected = named && shown.includes(named) ? named : undefined;
  const lineage =
    selected && standpoint.isMadeByThen(selected) ? lineageOf(selected, { chart, ...standpoint }) : new Set<Point>();
  return { ...filtered, ...standpoint, asOf: view.asOf, selected, lineage };
}

export function filtersHiding(point: Point, view: View) {
  return FILTERS.filter((filter) => view[filter] !== '' && view[filter] !== point[filter]);
}

/** The stretch of time that is on the screen. Null when the one that is asked for lies wholly outside the axis. */
export function visibleSpan({ scale: { whole } }: Filtered, wanted: TimeSpan | null): TimeSpan | null {
  const span = {
    from: Math.max(wanted?.from ?? -Infinity, whole.from),
    to: Math.min(wanted?.to ?? Infinity, whole.to),
  };
  return span.from < span.to ? span : null;
}

export function isInSpan({ at }: Point, span: TimeSpan | null): boolean {
  return at === null || (span !== null && holds(span, at));
}

/** Made by the as-of day, and on the screen. */
export function isInView(point: Point, scene: Scene, span: TimeSpan | null): boolean {
  return scene.isMadeByThen(point) && isInSpan(point, span);
}

/** The savepoints that the chart draws unfaded, which are those that the list shows. */
export function inView(scene: Scene, span: TimeSpan | null): Point[] {
  return scene.shown.filter((point) => isInView(point, scene, span));
}
