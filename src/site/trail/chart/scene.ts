// What a view shows, before any of it has a place on the screen.
import { statusOf } from '../../../trail/status.js';
import type { Status } from '../../../trail/types.js';
import { type Lane, lanesOf } from './lanes.js';
import { lineageOf } from './lineage.js';
import { type Chart, FILTERS, type Point } from './points.js';
import { holds, type Span, spanAround, within } from './span.js';
import { endOfDay, type View } from './view.js';

export interface Scene {
  chart: Chart;
  /** What the filters and the search leave, oldest first. */
  shown: Point[];
  lanes: Lane[];
  selected: Point | undefined;
  /** The selected savepoint and all that is linked to it, or nothing. */
  lineage: Set<Point>;
  /** Whether it had been made by the as-of day. Nobody can say that of an undated one. */
  isKnown(point: Point): boolean;
  /** Its status on the as-of day. */
  statusOf(point: Point): Status;
}

/** @param matches The ids that the view's search found, if it has one. */
export function sceneOf(chart: Chart, view: View, matches?: Set<string>): Scene {
  const shown = chart.points.filter(
    (point) => filtersHiding(point, view).length === 0 && (matches?.has(point.id) ?? true),
  );
  const selected = chart.byId.get(view.selected);
  const end = view.asOf ? endOfDay(view.asOf) : undefined;
  const isKnown = ({ at }: Point) => end === undefined || (at !== null && at < end);
  // An unpublished successor has no date that could be told, so it always counts.
  const isLinkKnown = ({ from }: Point['backlinks'][number]) => {
    const later = chart.byId.get(from ?? '');
    return !later || isKnown(later);
  };
  return {
    chart,
    shown,
    lanes: lanesOf(shown, chart.projects, view.open, selected),
    selected,
    lineage: selected && isKnown(selected) ? lineageOf(selected, chart, isKnown) : new Set(),
    isKnown,
    statusOf: ({ abandoned, backlinks }) => statusOf({ abandoned, backlinks: backlinks.filter(isLinkKnown) }),
  };
}

export function filtersHiding(point: Point, view: View) {
  return FILTERS.filter((filter) => view[filter] !== '' && view[filter] !== point[filter]);
}

/** The stretch of time that is on the screen. */
export function visibleSpan({ chart: { whole }, shown }: Scene, wanted: Span | null): Span {
  if (!wanted) return typeof shown[0]?.at === 'number' ? within(whole, spanAround(shown)) : whole;
  const from = Number.isFinite(wanted.from) ? wanted.from : whole.from;
  const to = Number.isFinite(wanted.to) ? wanted.to : whole.to;
  return from < to ? within(whole, { from, to }) : whole;
}

/** What the list holds: all that the chart draws at full strength. */
export function inView({ shown, isKnown }: Scene, span: Span): Point[] {
  return shown.filter((point) => isKnown(point) && (point.at === null || holds(span, point.at)));
}
