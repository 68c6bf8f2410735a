import { addBacklinks } from '../../../trail/backlinks.js';
import { FAMILIES, type Savepoint } from '../../../trail/types.js';
import type { ChartData } from './data.js';
import { type Span, spanAround } from './span.js';

export const FILTERS = ['project', 'function', 'category', 'importance'] as const;
export type ChartFilter = (typeof FILTERS)[number];

type Shared = 'id' | 'family' | 'abandoned' | 'replacedByUnpublished' | 'links' | 'backlinks';

/** A savepoint as the chart knows it. `project` is a slug. */
export interface Point extends Pick<Savepoint, Shared>, Record<ChartFilter, string | null> {
  index: number;
  at: number | null;
  project: string;
  thread: { label: string } | null;
}

export interface Chart {
  /** Oldest first, undated last. */
  points: Point[];
  byId: Map<string, Point>;
  /** Labels by slug, in the order of the lanes. */
  projects: Map<string, string>;
  whole: Span;
}

export function readChart({ projects, threads, values, rows }: ChartData): Chart {
  const labelled = threads.map((label) => ({ label }));
  const points = rows.map(
    ([id, at, project, thread, family, [kind, category, importance], abandoned, replaced, ...links], index): Point => ({
      index,
      id,
      at,
      project: projects[project]?.slug ?? '',
      thread: labelled[thread] ?? null,
      family: FAMILIES[family] ?? 'other',
      function: values[kind] ?? null,
      category: values[category] ?? null,
      importance: values[importance] ?? null,
      abandoned: abandoned === 1,
      replacedByUnpublished: replaced === 1,
      links: links.map(([to, type, basis, reason]) => ({ to: rows[to]?.[0] ?? null, type, basis, reason })),
      backlinks: [],
    }),
  );
  const byId = new Map(points.map((point) => [point.id, point]));
  addBacklinks(byId);
  return {
    points,
    byId,
    projects: new Map(projects.map(({ slug, label }) => [slug, label])),
    whole: spanAround(points),
  };
}
