import { addBacklinks } from '../../../trail/links/backlinks.js';
import { FAMILIES } from '../../../trail/types.js';
import type { ChartData } from './data.js';
import { groupIntoMatters, type Matter, rankByProject } from './matters.js';
import type { Point } from './points.js';

const TEXTS_PER_PART = 200;

export interface Chart {
  /** Oldest first, undated last. */
  points: Point[];
  byId: Map<string, Point>;
  /** Labels by slug. */
  projects: Map<string, string>;
  matters: Matter[];
}

export function readChart({ projects, threads, values, recordStatuses, rows }: ChartData): Chart {
  const labelled = threads.map((label) => ({ label }));
  const points = rows.map(
    (
      [
        id,
        at,
        project,
        thread,
        family,
        [kind, category, importance],
        [abandoned, replaced, isDateAlone],
        headlineEms,
        ...links
      ],
      index,
    ): Point => ({
      index,
      id,
      at,
      isDateAlone: isDateAlone === 1,
      project: projects[project]?.slug ?? '',
      thread: labelled[thread] ?? null,
      family: FAMILIES[family] ?? 'other',
      function: values[kind] ?? null,
      category: values[category] ?? null,
      importance: values[importance] ?? null,
      abandoned: abandoned === 1,
      recordStatus: recordStatuses[id] ?? null,
      replacedByUnpublished: replaced === 1,
      headlineEms,
      part: 0,
      links: links.map(([to, type, basis, reason]) => ({ to: rows[to]?.[0] ?? null, type, basis, reason })),
      backlinks: [],
    }),
  );
  const byId = new Map(points.map((point) => [point.id, point]));
  addBacklinks(byId);
  const matters = groupIntoMatters(points);
  shareOutTexts(matters);
  return { points, byId, projects: new Map(projects.map(({ slug, label }) => [slug, label])), matters };
}

/** The text of the rows that show first goes into the first files, so that the first drawing fetches few. */
function shareOutTexts(matters: Matter[]): void {
  const ranked = [...rankByProject(matters).values()].flatMap((own) => own.map((matter, rank) => ({ matter, rank })));
  const inOrder = ranked
    .sort((a, b) => Math.floor(a.rank / 5) - Math.floor(b.rank / 5))
    .flatMap(({ matter }) => matter.points);
  for (const [index, point] of inOrder.entries()) point.part = Math.floor(index / TEXTS_PER_PART);
}
