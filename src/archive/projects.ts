import { relative } from 'node:path';
import { globMatcher } from '../files/glob.js';
import type { Occurrence } from './internal-types.js';
import type { ArchiveSettings } from './types.js';

type Assignment = Occurrence['fallback'];
type AssignRule = ArchiveSettings['projects']['assign'][number];

/** Names that differ only in case are one project. */
export function projectKey(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** Decides which project a savepoint belongs to: by its tag, then by a rule, then by its source. */
export class ProjectAssigner {
  readonly #aliases: Map<string, string>;
  readonly #rules: { project: string; matches: (occurrence: Occurrence) => boolean }[];

  constructor({ projects, root }: ArchiveSettings) {
    this.#aliases = new Map(Object.entries(projects.aliases).map(([from, to]) => [projectKey(from), to]));
    this.#rules = projects.assign.map((rule) => ({ project: rule.project, matches: matcherFor(rule, root) }));
  }

  /** Follows aliases to the end, so that a name that was collected under one is left as it is. */
  rename(name: string): string {
    const seen = new Set<string>();
    let current = name;
    while (!seen.has(projectKey(current))) {
      seen.add(projectKey(current));
      current = this.#aliases.get(projectKey(current)) ?? current;
    }
    return current;
  }

  assign(written: string | null, occurrences: Occurrence[]): Assignment {
    if (written !== null) return { project: this.rename(written), projectFrom: 'tag' };
    const rule = this.#rules.find(({ matches }) => occurrences.some(matches));
    if (rule) return { project: this.rename(rule.project), projectFrom: 'rule' };
    const { project = null, projectFrom = null } = occurrences.find(({ fallback }) => fallback.project)?.fallback ?? {};
    return { project: project && this.rename(project), projectFrom };
  }
}

function matcherFor({ path, title, id }: AssignRule, root: string): (occurrence: Occurrence) => boolean {
  const matchesPath = path === undefined ? undefined : pathMatcher(path, root);
  return (occurrence) =>
    (!matchesPath || (!occurrence.collected && matchesPath(occurrence.place.path ?? ''))) &&
    (!title || projectKey(occurrence.title ?? '').includes(projectKey(title))) &&
    (!id || [occurrence.id, ...occurrence.formerIds, occurrence.conversation, occurrence.record.name].includes(id));
}

function pathMatcher(glob: string, root: string): (path: string) => boolean {
  // A source may lie outside the root, so a relative glob also matches further down.
  const matches = globMatcher(glob, true);
  return (path) => {
    const fromRoot = relative(root, path);
    return matches(fromRoot) || ((fromRoot.startsWith('..') || /^(?:[/~]|\w:)/.test(glob)) && matches(path));
  };
}
