import { relationsOf } from '../../../trail/relations.js';
import type { Chart } from './chart.js';
import type { Point } from './points.js';

type Known = { chart: Chart; isMadeByThen(point: Point): boolean };

/** Everything that links lead to from a savepoint, either way and at any distance, the nearest first. */
export function lineageOf(start: Point, known: Known): Set<Point> {
  const lineage = new Set([start]);
  for (const point of lineage) for (const { other } of knownRelationsOf(point, known)) if (other) lineage.add(other);
  return lineage;
}

/** The links from later savepoints to this one, and then its own. One with an unpublished savepoint has no `other`. */
export function knownRelationsOf(point: Point, { chart, isMadeByThen }: Known) {
  const { earlier, later } = relationsOf(point);
  return [...later, ...earlier]
    .map((relation) => ({ other: chart.byId.get(relation.id ?? ''), ...relation }))
    .filter(({ other }) => !other || isMadeByThen(other));
}
