import { BACKLINK_LABELS, LINK_LABELS } from '../../../trail/labels.js';
import type { Link } from '../../../trail/types.js';
import type { Chart } from './chart.js';
import type { Point } from './points.js';

/** A link as one of its ends sees it. */
export interface Relation extends Omit<Link, 'to'> {
  label: string;
  /** Left out for an unpublished savepoint. */
  other: Point | undefined;
}

/** Everything that links lead to from a savepoint, either way and at any distance, the nearest first. */
export function lineageOf(start: Point, chart: Chart, isKnown: (point: Point) => boolean): Set<Point> {
  const lineage = new Set([start]);
  for (const point of lineage) {
    for (const { other } of relationsOf(point, chart, isKnown)) if (other) lineage.add(other);
  }
  return lineage;
}

/** The links from later savepoints to this one, and then its own links to earlier ones. */
export function relationsOf(point: Point, { byId }: Chart, isKnown: (point: Point) => boolean): Relation[] {
  const relation = (link: Omit<Link, 'to'>, id: string | null, labels: typeof LINK_LABELS): Relation => ({
    type: link.type,
    basis: link.basis,
    reason: link.reason,
    label: labels[link.type][link.basis],
    other: byId.get(id ?? ''),
  });
  return [
    ...point.backlinks.map((link) => relation(link, link.from, BACKLINK_LABELS)),
    ...point.links.map((link) => relation(link, link.to, LINK_LABELS)),
  ].filter(({ other }) => !other || isKnown(other));
}
