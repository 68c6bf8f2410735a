// The configuration is committed, so switching to another branch can bring back one that withholds less. What any
// branch, worktree or stash of a clone has added to it therefore holds on the others too.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { attempt } from '../common/errors.js';
import { memoize } from '../common/memoize.js';
import { looseName } from '../common/nearest.js';
import { realPathOf } from '../common/paths.js';
import { gitSync } from '../files/git.js';
import { gitFoldersOf, worktreesOf } from '../store/location.js';
import { unmergedTipsOf } from './branches.js';
import { mergeConfigs, parseConfig, readConfig } from './file.js';
import type { Config } from './schema.js';

/** A configuration with a single entry. */
type Rule = Config;

/** The configuration as another branch, worktree or stash has it. */
interface Version {
  /** As a message names it. */
  where: string;
  config: Config;
  commit(): string;
}

/** What `own` lacks, and where that was found. A rule that this branch has had and dropped stays dropped. */
export function rulesOfOtherBranches(own: Config, path: string): { config: Config; places: string[] } {
  const git = gitFoldersOf(realPathOf(dirname(path)));
  const versions = git ? [...inOtherWorktrees(path, git.top), ...inUnmergedCommits(path, git.top)] : [];
  const stricter = versions.flatMap(({ where, config, commit }) => {
    const lacking = except(rulesIn(config), [own]);
    if (lacking.length === 0) return [];
    const { atFork, since } = historySinceParting(path, commit());
    const rules = except(lacking, [atFork, ...since]).filter((rule) => !isOverruled(rule, own, atFork));
    return rules.length > 0 ? { where, rules: [...rules, { confirmed: config.confirmed ?? [] }] } : [];
  });
  const rules = new Map(stricter.flatMap(({ rules }) => rules.map((rule) => [JSON.stringify(rule), rule])));
  return { config: mergeConfigs([...rules.values()]), places: stricter.map(({ where }) => where) };
}

/** Their files count as they stand. One that is damaged, as in the middle of a merge, counts as it was committed. */
function inOtherWorktrees(path: string, top: string): Version[] {
  const others = worktreesOf(top).filter((folder) => realPathOf(folder) !== top);
  return others.map((folder) => {
    const file = join(folder, relative(top, realPathOf(dirname(path))), basename(path));
    const head = () => gitSync(folder, ['rev-parse', 'HEAD']) ?? '';
    const config = attempt(() => readConfig(file)) ?? (existsSync(file) ? configsAt(path, [head()])[0] : undefined);
    return { where: `worktree ${folder}`, config: config ?? {}, commit: head };
  });
}

function inUnmergedCommits(path: string, top: string): Version[] {
  const tips = unmergedTipsOf(top).filter(({ isCheckedOut }) => !isCheckedOut);
  const configs = configsAt(
    path,
    tips.map(({ tree }) => tree),
  );
  return tips.map(({ commit, where }, index) => ({ where, config: configs[index] ?? {}, commit: () => commit }));
}

/** This branch's own configurations, from where it parted from that commit. A shallow clone may not know where. */
function historySinceParting(path: string, commit: string): { atFork: Config; since: Config[] } {
  const fork = gitSync(dirname(path), ['merge-base', 'HEAD', commit]);
  const later = gitSync(dirname(path), ['rev-list', fork ? `${fork}..HEAD` : 'HEAD', '--', basename(path)]);
  return { atFork: configsAt(path, linesOf(fork))[0] ?? {}, since: configsAt(path, linesOf(later)) };
}

/** Empty for a commit in which the file is missing or damaged. */
function configsAt(path: string, commits: string[]): Config[] {
  if (commits.length === 0) return [];
  const names = commits.map((commit) => `${commit}:./${basename(path)}\n`).join('');
  const blobs = linesOf(gitSync(dirname(path), ['cat-file', '--batch-check=%(objectname)'], names));
  const configIn = memoize(
    (blob: string): Config =>
      attempt(() => parseConfig(gitSync(dirname(path), ['cat-file', 'blob', blob]) ?? '', path)) ?? {},
  );
  return blobs.map((blob) => (blob.endsWith(' missing') ? {} : configIn(blob)));
}

/** The entries that can withhold a savepoint or its words. */
function rulesIn({ hide = [], mask = [], exclude = [], edits = {}, projects = {} }: Config): Rule[] {
  const { include, exclude: excluded = [], assign = [], aliases = {} } = projects;
  const isExcluded = (project: string) => excluded.some((name) => looseName(name) === looseName(project));
  return [
    ...hide.map((id) => ({ hide: [id] })),
    ...mask.map((text) => ({ mask: [text] })),
    ...exclude.map((glob) => ({ exclude: [glob] })),
    ...Object.entries(edits).flatMap(([id, edit]) =>
      Object.entries(edit).map(([field, value]) => ({ edits: { [id]: { [field]: value } } })),
    ),
    ...excluded.map((name) => ({ projects: { exclude: [name] } })),
    ...assign.filter(({ project }) => isExcluded(project)).map((rule) => ({ projects: { assign: [rule] } })),
    ...Object.entries(aliases)
      .filter((names) => names.some(isExcluded))
      .map(([from, to]) => ({ projects: { aliases: { [from]: to } } })),
    ...(include?.length ? [{ projects: { include } }] : []),
  ];
}

/** This branch's own choice about the same thing wins. Merged, two lists would add up and publish more. */
function isOverruled({ hide = [], edits = {}, projects }: Rule, own: Config, atFork: Config): boolean {
  return (
    // A hide is the later choice if the savepoint was kept before the branches parted.
    hide.some((id) => own.keep?.includes(id) && !atFork.keep?.includes(id)) ||
    Object.entries(edits).some(([id, edit]) => Object.keys(edit).some((field) => field in (own.edits?.[id] ?? {}))) ||
    Boolean(projects?.include && own.projects?.include?.length)
  );
}

function except(rules: Rule[], configs: Config[]): Rule[] {
  const known = new Set(configs.flatMap(rulesIn).map((rule) => JSON.stringify(rule)));
  return rules.filter((rule) => !known.has(JSON.stringify(rule)));
}

function linesOf(output = ''): string[] {
  return output.split('\n').filter(Boolean);
}
