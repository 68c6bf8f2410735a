// A matter is what one row of the chart shows: a chain of drifts and revisions, a thread, or a savepoint by itself.
import { greatest, max, sum } from 'd3-array';
import { groupBy } from '../../../common/group.js';
import { DisjointSets } from '../../../trail/disjoint-sets.js';
import { importanceRank } from '../../../trail/history/importance.js';
import type { Link } from '../../../trail/types.js';
import type { Point } from './points.js';

export interface Matter {
  /** The id of its first savepoint. */
  id: string;
  /** Oldest first. */
  points: [Point, ...Point[]];
  /** Rows with more weight come first. */
  weight: number;
}

/** A change outweighs importance, and importance outweighs being recent. */
const WEIGHTS = { change: 2, importance: 1, recency: 0.9, threadMember: 0.1, abandoned: -2 };
const MOST_COUNTED = 5;

/** Every type of link changes its target, except `builds-on`. */
export function isChange({ type }: Pick<Link, 'type'>): boolean {
  return type !== 'builds-on';
}

export function groupIntoMatters(points: Point[]): Matter[] {
  const chains = new DisjointSets<string>();
  const linked = new Set<string>();
  for (const { id, links } of points) {
    for (const { to } of links.filter(isChange)) {
      if (to === null) continue;
      chains.join(id, to);
      linked.add(id).add(to);
    }
  }
  const newest = points.findLast(({ at }) => at !== null)?.index || points.length;
  const groups = groupBy(points, (point) =>
    linked.has(point.id) ? chains.headOf(point.id) : (point.thread ?? point.id),
  );
  return [...groups.values()].map((own) => ({ id: own[0].id, points: own, weight: weightOf(own, newest) }));
}

/** Groups matters by the project of their last savepoint. Projects and their matters are both sorted by weight. */
export function rankByProject(matters: Matter[]): Map<string, Matter[]> {
  const ranked = matters.toSorted((a, b) => b.weight - a.weight);
  const projects = [...groupBy(ranked, ({ points }) => (points.at(-1) ?? points[0]).project)];
  const leadOf = (own: Matter[]) => sum(own.slice(0, 3), ({ weight }) => weight);
  return new Map(projects.sort(([, a], [, b]) => leadOf(b) - leadOf(a)));
}

export function latestOf<Own extends { points: Point[] }>(matters: Own[]): Own | undefined {
  return greatest(matters, ({ points }: Own) => lastDatedIndex(points));
}

/** -1 when none has a date. */
export function lastDatedIndex(points: Point[]): number {
  return points.findLast(({ at, abandoned }) => at !== null && !abandoned)?.index ?? -1;
}

function weightOf(points: Point[], newest: number): number {
  const changes = points.filter(({ links }) => links.some(isChange)).length;
  const lastIndex = lastDatedIndex(points);
  return (
    WEIGHTS.change * Math.min(changes, MOST_COUNTED) +
    WEIGHTS.importance * (max(points, importanceRank) ?? 0) +
    // The undated are ranked among themselves, below the oldest of the dated.
    WEIGHTS.recency * (lastIndex < 0 ? -1 / (2 + (points.at(-1)?.index ?? 0)) : lastIndex / newest) +
    WEIGHTS.threadMember * Math.min(points.length - 1, MOST_COUNTED) +
    WEIGHTS.abandoned * Number(points.every(({ abandoned }) => abandoned))
  );
}
