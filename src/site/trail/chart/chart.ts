import { shortened } from '../../../common/wording.js';
import { addBacklinks } from '../../../trail/links/backlinks.js';
import { FAMILIES } from '../../../trail/types.js';
import type { ChartData } from './data.js';
import { groupIntoMatters, type Matter, rankByProject } from './matters.js';
import type { Point } from './points.js';
import type { View } from './view.js';

const TEXTS_PER_PART = 200;

export interface Chart {
  /** Oldest first, undated last. */
  points: Point[];
  byId: Map<string, Point>;
  /** Labels by slug. */
  projects: Map<string, string>;
  /** From the slugs that projects once had to those that they have now. */
  formerSlugs: Map<string, string>;
  matters: Matter[];
}

export function readChart({ projects, formerSlugs, threads, values, recordStatuses, rows }: ChartData): Chart {
  const points = rows.map((row, index): Point => {
    const [id, at, project, thread, family, fields, flags, headlineEms, ...links] = row;
    const [[kind, category, importance], [abandoned, replaced, isDateAlone]] = [fields, flags];
    return {
      index,
      id,
      at,
      isDateAlone: isDateAlone === 1,
      project: projects[project]?.slug ?? '',
      thread: threads[thread] ?? null,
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
    };
  });
  const byId = new Map(points.map((point) => [point.id, point]));
  addBacklinks(byId);
  const matters = groupIntoMatters(points);
  shareOutTexts(matters);
  const labels = new Map(projects.map(({ slug, label }) => [slug, label]));
  return { points, byId, projects: labels, formerSlugs: new Map(formerSlugs), matters };
}

export function shortProjectName({ projects }: Chart, slug: string): string {
  return shortened(projects.get(slug) ?? slug, 28);
}

export function withPresentSlugs(view: View, { formerSlugs }: Chart): View {
  const present = (slug: string) => formerSlugs.get(slug) ?? slug;
  return { ...view, project: present(view.project), open: view.open.map(present) };
}

/** The text of the rows that show first goes into the first files, so that the first drawing fetches few. */
function shareOutTexts(matters: Matter[]): void {
  const ranked = [...rankByProject(matters).values()].flatMap((own) => own.map((matter, rank) => ({ matter, rank })));
  const inOrder = ranked
    .sort((a, b) => Math.floor(a.rank / 5) - Math.floor(b.rank / 5))
    .flatMap(({ matter }) => matter.points);
  for (const [index, point] of inOrder.entries()) point.part = Math.floor(index / TEXTS_PER_PART);
}
