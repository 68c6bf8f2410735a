// A matter is what one row of the chart shows: one project's part of a chain of drifts and revisions, or a lone savepoint.
import { max, sum } from 'd3-array';
import { DisjointSets } from '../../../common/disjoint-sets.js';
import { groupBy } from '../../../common/group.js';
import { isChange } from '../../../trail/history/branch.js';
import { importanceRank } from '../../../trail/history/importance.js';
import type { Point } from './points.js';

export interface Matter {
  /** The id of its first savepoint. */
  id: string;
  /** Oldest first. */
  points: [Point, ...Point[]];
  /** Where a project is folded, more weight earns a row. */
  weight: number;
}

/** A change outweighs importance, and importance outweighs being recent. */
const WEIGHTS = { change: 2, importance: 1, recency: 0.9, abandoned: -2 };
const MAX_COUNTED = 5;

export function groupIntoMatters(points: Point[]): Matter[] {
  const byId = new Map<string | null, Point>(points.map((point) => [point.id, point]));
  const chains = new DisjointSets<Point>();
  const revised = new Set<Point>();
  for (const point of points) {
    const changes = point.links.filter(isChange).flatMap(({ to, type }) => {
      const target = byId.get(to);
      return target?.project === point.project ? { target, isRevised: type === 'revises' } : [];
    });
    const targets = changes.flatMap(({ target, isRevised }) => (isRevised ? target : []));
    // A second successor begins a branch, which has a row of its own.
    const alreadyRevisedChains = targets.filter((target) => revised.has(target)).map((target) => chains.headOf(target));
    const joined = changes.filter(({ target }) => !alreadyRevisedChains.includes(chains.headOf(target)));
    for (const { target } of joined) chains.join(point, target);
    for (const target of targets) revised.add(target);
  }
  const newest = points.findLast(({ at }) => at !== null)?.index || points.length;
  const groups = groupBy(points, (point) => chains.headOf(point));
  return [...groups.values()].map((own) => ({ id: own[0].id, points: own, weight: weightOf(own, newest) }));
}

/** Groups matters by project. Projects and their matters are both sorted by weight. */
export function rankByProject(matters: Matter[]): Map<string, Matter[]> {
  const ranked = matters.toSorted((a, b) => b.weight - a.weight);
  const projects = [...groupBy(ranked, ({ points }) => points[0].project)];
  const leadOf = (own: Matter[]) => sum(own.slice(0, 3), ({ weight }) => weight);
  return new Map(projects.sort(([, a], [, b]) => leadOf(b) - leadOf(a)));
}

/** -1 when none has a date. */
export function lastDatedIndex(points: Point[]): number {
  return points.findLast(({ at, abandoned }) => at !== null && !abandoned)?.index ?? -1;
}

function weightOf(points: Point[], newest: number): number {
  const changes = points.filter(({ links }) => links.some(isChange)).length;
  const lastIndex = lastDatedIndex(points);
  return (
    WEIGHTS.change * Math.min(changes, MAX_COUNTED) +
    WEIGHTS.importance * (max(points, importanceRank) ?? 0) +
    // The undated are ranked among themselves, below the oldest of the dated.
    WEIGHTS.recency * (lastIndex < 0 ? -1 / (2 + (points.at(-1)?.index ?? 0)) : lastIndex / newest) +
    WEIGHTS.abandoned * Number(points.every(({ abandoned }) => abandoned))
  );
}
