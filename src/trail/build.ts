import type { ArchivedSavepoint } from '../archive/types.js';
import { compareText, groupBy } from './collections.js';
import { familySorter } from './family.js';
import { projectSlug } from './slug.js';
import { statedLinksOf } from './stated.js';
import { statusOf } from './status.js';
import type { Project, Savepoint, Trail, TrailOptions } from './types.js';

/** Works out how the savepoints of an archive bear on each other. They must be in the archive's order. */
export function buildTrail(archived: ArchivedSavepoint[], options: TrailOptions): Trail {
  const familyOf = familySorter(options);
  const savepoints = archived.map(
    (savepoint): Savepoint => ({
      ...savepoint,
      family: familyOf(savepoint.function),
      status: 'standing',
      links: statedLinksOf(savepoint),
      backlinks: [],
      thread: null,
    }),
  );
  const byId = new Map(savepoints.map((savepoint) => [savepoint.id, savepoint]));
  const projects = [...groupBy(savepoints, (savepoint) => savepoint.project)]
    .map(([name, members]) => buildProject(name, members))
    .sort(byLabel);

  addBacklinks(byId);
  for (const savepoint of savepoints) savepoint.status = statusOf(savepoint);

  return {
    savepoints,
    byId,
    projects: new Map(projects.map((project) => [project.name, project])),
    threads: new Map(projects.flatMap((project) => project.threads).map((thread) => [thread.id, thread])),
  };
}

function buildProject(name: string | null, savepoints: Savepoint[]): Project {
  return { name, label: name ?? 'Unfiled', slug: projectSlug(name), savepoints, threads: [] };
}

function byLabel(a: Project, b: Project): number {
  return Number(a.name === null) - Number(b.name === null) || compareText(a.label.toLowerCase(), b.label.toLowerCase());
}

function addBacklinks(byId: Map<string, Savepoint>): void {
  for (const savepoint of byId.values()) {
    for (const { to, ...link } of savepoint.links) {
      if (to !== null) byId.get(to)?.backlinks.push({ from: savepoint.id, ...link });
    }
  }
  for (const savepoint of byId.values()) {
    if (!savepoint.replacedByUnpublished) continue;
    savepoint.backlinks.push({ from: null, type: 'revises', basis: 'stated', reason: 'stated by its successor' });
  }
}
