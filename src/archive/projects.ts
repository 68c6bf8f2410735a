import { relative } from 'node:path';
import picomatch from 'picomatch';
import { expandHome, withForwardSlashes } from '../common/paths.js';
import type { Sighting } from './stages.js';
import type { ArchiveSettings } from './types.js';

type Filing = Sighting['fallback'];
type AssignRule = ArchiveSettings['projects']['assign'][number];

/** Names that differ only in case are one project. */
export function projectKey(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** Decides which project a savepoint belongs to: by its tag, then by a rule, then by its source. */
export class Filer {
  readonly #aliases: Map<string, string>;
  readonly #rules: { project: string; matches: (sighting: Sighting) => boolean }[];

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

  file(written: string | null, sightings: Sighting[]): Filing {
    if (written !== null) return { project: this.rename(written), projectFrom: 'tag' };
    const rule = this.#rules.find(({ matches }) => sightings.some(matches));
    if (rule) return { project: this.rename(rule.project), projectFrom: 'rule' };
    const { project = null, projectFrom = null } = sightings.find(({ fallback }) => fallback.project)?.fallback ?? {};
    return { project: project && this.rename(project), projectFrom };
  }
}

function matcherFor({ path, title, id }: AssignRule, root: string): (sighting: Sighting) => boolean {
  const matchesPath = path === undefined ? undefined : pathMatcher(path, root);
  return (sighting) =>
    (!matchesPath || (!sighting.collected && matchesPath(sighting.place.path ?? ''))) &&
    (!title || projectKey(sighting.title ?? '').includes(projectKey(title))) &&
    (!id || [sighting.id, sighting.conversation, sighting.record.name].includes(id));
}

function pathMatcher(pattern: string, root: string): (path: string) => boolean {
  const glob = withForwardSlashes(expandHome(pattern))
    .normalize('NFC')
    .replace(/(?<=.)\/$/, '');
  // A source may lie outside the root, so a relative glob also matches further down.
  const globs = /^(\/|\.\.?\/|\w:)/.test(glob) ? [glob] : [glob, `**/${glob}`];
  const matches = picomatch([...globs, ...globs.map((folder) => `${folder}/**`)], { dot: true });
  return (path) => {
    const fromRoot = relative(root, path);
    const forms = fromRoot.startsWith('..') || /^(\/|\w:)/.test(glob) ? [fromRoot, path] : [fromRoot];
    return forms.some((form) => matches(withForwardSlashes(form).normalize('NFC')));
  };
}
