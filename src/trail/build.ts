import type { ArchivedSavepoint } from '../archive/types.js';
import { addTo } from '../common/group.js';
import { compareText } from '../common/order.js';
import { UNFILED } from '../common/wording.js';
import { familySorter } from './family.js';
import { ownHistory } from './history/record.js';
import { addBacklinks } from './links/backlinks.js';
import { inferLinks } from './links/infer.js';
import { statedLinksOf } from './links/stated.js';
import { byDay, inOrderOfEvents } from './order.js';
import { subjectOf } from './similarity/subject.js';
import { type WordReader, wordReader } from './similarity/words.js';
import { projectSlug } from './slug.js';
import { statusOf } from './status.js';
import { findThreads } from './threads/threads.js';
import type { Project, Savepoint, Trail, TrailOptions } from './types.js';

/** Works out how the savepoints of an archive bear on each other. */
export function buildTrail(archived: ArchivedSavepoint[], options: TrailOptions): Trail {
  const familyOf = familySorter(options.families);
  const unordered = archived.map(
    (savepoint): Savepoint => ({
      family: familyOf(savepoint.function),
      status: 'standing',
      links: statedLinksOf(savepoint),
      backlinks: [],
      thread: null,
      orderedAt: null,
      vector: options.vectors?.get(savepoint.id),
      // Last, because V8 gives each object a shape of its own when a spread comes first, which slows every reader.
      ...savepoint,
    }),
  );
  const events = inOrderOfEvents(unordered);
  const savepoints = byDay(events);
  const byId = new Map(savepoints.map((savepoint) => [savepoint.id, savepoint]));
  const wordsOf = wordReader();
  const projects = [...byProjectTouched(events, byId)]
    .map(([name, history]) => buildProject(name, history, wordsOf, options))
    .sort(byLabel);
  const threads = projects.flatMap((project) => project.threads);

  addBacklinks(byId);
  for (const savepoint of savepoints) savepoint.status = statusOf(savepoint);
  for (const thread of threads) for (const savepoint of thread.savepoints) savepoint.thread = thread.id;

  return {
    savepoints,
    byId,
    projects: new Map(projects.map((project) => [project.name, project])),
    threads: new Map(threads.map((thread) => [thread.id, thread])),
  };
}

/** Lists each savepoint under its own project, and under any other that it states a link into. */
function byProjectTouched(events: Savepoint[], byId: Map<string, Savepoint>): Map<string | null, Savepoint[]> {
  const groups = new Map<string | null, Savepoint[]>();
  for (const savepoint of events) {
    const targets = savepoint.links.flatMap(({ to }) => byId.get(to ?? '') ?? []);
    for (const name of new Set([savepoint, ...targets].map(({ project }) => project))) addTo(groups, name, savepoint);
  }
  return groups;
}

function buildProject(name: string | null, history: Savepoint[], wordsOf: WordReader, options: TrailOptions): Project {
  const savepoints = byDay(ownHistory({ name, history }));
  const subjects = new Map(savepoints.map((savepoint) => [savepoint, subjectOf(savepoint, wordsOf)]));
  inferLinks(
    history.flatMap((savepoint) => subjects.get(savepoint) ?? []),
    wordsOf,
  );
  const threadable = [...subjects.values()].filter(({ savepoint }) => !options.unthreaded?.includes(savepoint.id));
  const threads = options.threads === false ? [] : findThreads(threadable);
  const otherNames = savepoints.flatMap(({ formerProject, projectSpelling }) => [formerProject, projectSpelling]);
  const formerNames = [...new Set(otherNames)].filter((other) => other !== null);
  return { name, label: name ?? UNFILED, slug: projectSlug(name), formerNames, savepoints, threads, history };
}

function byLabel(a: Project, b: Project): number {
  return compareText(a.name?.toLowerCase() ?? null, b.name?.toLowerCase() ?? null);
}
