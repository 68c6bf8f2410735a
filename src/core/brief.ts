import { readTimestamp } from '../../plugins/remark-savepoint/syntax.js';
import { ProjectAssigner, projectKey } from '../archive/projects.js';
import { loosely } from '../archive/references/lookup.js';
import { TrailError, UsageError } from '../common/errors.js';
import { didYouMean, looseName } from '../common/nearest.js';
import { shortened } from '../common/wording.js';
import { type BriefOptions as ReportOptions, resumeBrief } from '../reports/brief/brief.js';
import { isChange } from '../trail/history/branch.js';
import type { Project, Trail } from '../trail/types.js';
import { fittingSavepoints } from './find-savepoint.js';
import { projectsAround } from './folder-project.js';
import type { Snapshot } from './snapshot.js';

export interface BriefOptions extends ReportOptions {
  /** A date, or a savepoint's id or name. The brief knows nothing later. */
  asOf?: string;
}

const MAX_CLOSEST = 8;
const YEAR_OR_MONTH = /^[12]\d{3}(?:-(?:0[1-9]|1[0-2]))?$/;

export function writeBrief({ trail }: Snapshot, project: Project, { asOf, ...limits }: BriefOptions = {}): string {
  const until = asOf === undefined ? undefined : resolveAsOf(asOf, project, trail);
  return resumeBrief(project, { ...limits, asOf: until });
}

/** The part of a project that is about some words, with whatever replaced those decisions or was replaced by them. */
export async function aboutTopic(snapshot: Snapshot, project: Project, topic: string): Promise<Project> {
  const { searchSnapshot } = await import('./search.js');
  const { matches, closest } = await searchSnapshot(snapshot, topic);
  const inProject = (found: typeof matches) =>
    found.map(({ savepoint }) => savepoint).filter((one) => project.history.includes(one));
  const about = new Set(inProject(matches).length > 0 ? inProject(matches) : inProject(closest).slice(0, MAX_CLOSEST));
  // A set visits what is added to it, so this follows each chain to both its ends.
  for (const { links, backlinks } of about) {
    const ids = [...links, ...backlinks].filter(isChange).map((link) => ('to' in link ? link.to : link.from));
    for (const other of ids.flatMap((id) => snapshot.trail.byId.get(id ?? '') ?? [])) about.add(other);
  }
  return { ...project, history: project.history.filter((one) => about.has(one)) };
}

export function projectOfWorkingFolder(snapshot: Snapshot): Project | undefined {
  return projectsAround(process.cwd())
    .map((name) => projectNamed(snapshot, name))
    .find(Boolean);
}

function projectNamed({ trail, settings }: Snapshot, given: string): Project | undefined {
  const projects = [...trail.projects.values()];
  const name = new ProjectAssigner(settings).rename(given);
  return (
    projects.find(({ label }) => projectKey(label) === projectKey(name)) ??
    projects.find(({ slug }) => slug === given) ??
    projects.find(({ formerNames }) => formerNames.some((former) => looseName(former) === looseName(given)))
  );
}

/** @param name The project's name in any case, an alias of it, or its slug. Without one, the working folder's. */
export function findProject(snapshot: Snapshot, name?: string): Project {
  const project = name === undefined ? projectOfWorkingFolder(snapshot) : projectNamed(snapshot, name);
  if (project) return project;

  const projects = [...snapshot.trail.projects.values()];
  const labels = projects.map(({ label }) => label);
  if (name === undefined) {
    const known =
      labels.length > 0
        ? `Name one before any path: ${shortened(labels.join(', '), 300)}`
        : 'There are no savepoints yet.';
    throw new UsageError('No project was given, and none is named after this folder.', known);
  }
  throw new TrailError(
    `No project is named "${name}".${didYouMean(name, labels)}`,
    'Give the project before any path. "savepoint-trail list" shows which there are.',
  );
}

/** A savepoint of another project stands for its time. */
function resolveAsOf(text: string, project: Project, trail: Trail): string {
  const date = YEAR_OR_MONTH.test(text) ? text : readTimestamp(text)?.timestamp;
  if (date) return date;
  const [fitting, another] = fittingSavepoints(trail.savepoints, text);
  const named = trail.savepoints.find(({ name }) => name && loosely(name) === loosely(text));
  const savepoint = named ?? (another ? undefined : fitting);
  const asOf = savepoint?.project === project.name ? savepoint.id : savepoint?.timestamp;
  if (asOf) return asOf;
  throw new UsageError(
    `--as-of "${text}" is neither a date nor a savepoint that has a place in this project's history.`,
    'Give a date such as 2026-03-14, or an id from "savepoint-trail list".',
  );
}
