import { relative } from 'node:path';
import { digest } from '../common/digest.js';
import { looseName } from '../common/nearest.js';
import { globMatcher } from '../files/glob.js';
import type { Occurrence } from './internal-types.js';
import { namesAmong } from './names.js';
import type { ReadingSettings, Rules } from './settings.js';

type Assignment = Occurrence['fallback'];
type AssignRule = Rules['projects']['assign'][number];

/** Names that differ only in case or separators are one project. */
export function projectKey(name: string): string {
  return looseName(name);
}

export function folderDigest(name: string): string {
  return digest(looseName(name)).slice(0, 6);
}

/**
 * Whether its chat was held in a private folder that `projects.keep` does not cover. Another trail's configuration
 * can only withhold, so only this one's counts, and that of a trail that it has joined.
 */
export function staysPrivate(
  { privateFolders }: Pick<Occurrence, 'privateFolders'>,
  settings: ReadingSettings,
): boolean {
  if (!privateFolders) return false;
  const deciding = [settings, ...settings.others.filter(({ isJoined, scope }) => isJoined && !scope)];
  const kept = deciding.flatMap(({ projects }) => projects.keep.map(folderDigest));
  return !privateFolders.every((names) => names.some((name) => kept.includes(name)));
}

/** Decides which project a savepoint belongs to: by its tag, then by a rule, then by its source. */
export class ProjectAssigner {
  readonly #aliases: Map<string, string>;
  readonly #rules: { rule: AssignRule; matches: (occurrence: Occurrence) => boolean }[];

  /** @param occurrences Those among which a rule's `id` is looked up. */
  constructor({ projects, root }: Pick<Rules, 'projects' | 'root'>, occurrences: Occurrence[] = []) {
    const names = namesAmong(projects.assign.some(({ id }) => id) ? occurrences : []);
    const idsOf = (name = '') => [name, ...names.certain(name).map(({ id }) => id)];
    this.#aliases = new Map(Object.entries(projects.aliases).map(([from, to]) => [looseName(from), to]));
    this.#rules = projects.assign.map((rule) => ({ rule, matches: matcherFor(rule, idsOf(rule.id), root) }));
  }

  /** Follows aliases to the end, so that a name that was collected under one is left as it is. */
  rename(name: string): string {
    const seen = new Set<string>();
    let current = name;
    while (!seen.has(looseName(current))) {
      seen.add(looseName(current));
      current = this.#aliases.get(looseName(current)) ?? current;
    }
    return current;
  }

  assign(written: string | null, occurrences: Occurrence[]): Assignment {
    if (written !== null) return { project: this.rename(written), projectFrom: 'tag' };
    const { project = null, projectFrom = null } = occurrences.find(({ fallback }) => fallback.project)?.fallback ?? {};
    const applies = ({ ifUnfiled }: AssignRule) => !ifUnfiled || projectFrom !== 'source';
    const { rule } = this.#rules.find((one) => applies(one.rule) && occurrences.some(one.matches)) ?? {};
    if (rule) return { project: this.rename(rule.project), projectFrom: 'rule' };
    return { project: project && this.rename(project), projectFrom };
  }

  /** Not only the first, which files it. */
  rulesMatching(occurrence: Occurrence): AssignRule[] {
    return this.#rules.filter(({ matches }) => matches(occurrence)).map(({ rule }) => rule);
  }
}

/** The file in which it was written, where that is known. */
export function sourcePathOf({ collected, sourcePath, place }: Occurrence): string | undefined {
  return collected ? sourcePath : (place.path ?? undefined);
}

function matcherFor({ path, title, id }: AssignRule, ids: string[], root: string): (occurrence: Occurrence) => boolean {
  const matchesPath = path === undefined ? undefined : pathMatcher(path, root);
  return (occurrence) => {
    const source = sourcePathOf(occurrence);
    return (
      (!matchesPath || (source !== undefined && matchesPath(source))) &&
      (!title || looseName(occurrence.title ?? '').includes(looseName(title))) &&
      (!id ||
        ids.includes(occurrence.id) ||
        [occurrence.conversation, ...(occurrence.formerConversations ?? [])].includes(id))
    );
  };
}

function pathMatcher(glob: string, root: string): (path: string) => boolean {
  // A source may lie outside the root, so a relative glob also matches further down.
  const matches = globMatcher(glob, true);
  return (path) => {
    const fromRoot = relative(root, path);
    return matches(fromRoot) || ((fromRoot.startsWith('..') || /^(?:[/~]|\w:)/.test(glob)) && matches(path));
  };
}
