// The configuration is committed, so switching to another branch can bring back one that withholds less. The store
// therefore notes the branch on which each rule was last seen, and a rule that a branch has added holds on the others.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { attempt } from '../common/errors.js';
import { groupBy } from '../common/group.js';
import { gitEnvironment } from '../files/git.js';
import { type BranchRule, type Entry, entriesOf } from '../store/entries.js';
import { branchOf } from '../store/location.js';
import { remember } from '../store/state.js';
import { parseConfig, readConfig } from './file.js';
import type { Config } from './schema.js';

type Rule = Pick<BranchRule, 'list' | 'text'>;

/** A rule that is gone from the branch on which it was last seen has been taken out by its owner. */
export function noteRulesOfBranch(configPath: string): void {
  const branch = branchOf(dirname(configPath));
  if (!branch || !existsSync(configPath)) return;
  const rules = rulesIn(readConfig(configPath));
  remember(
    dirname(configPath),
    rules.map((rule) => ({ type: 'branch-rule', ...rule, branch })),
    (entry) => entry.type === 'branch-rule' && entry.branch === branch && !isAmong(rules, entry),
  );
}

/** Those that `config` lacks, and that their branch has added since it parted from this one. `keep` overrules a hide. */
export function rulesOfOtherBranches(config: Config, configPath: string, state: Entry[]): BranchRule[] {
  const own = [...rulesIn(config), ...rulesIn({ hide: config.keep })];
  const lacking = entriesOf(state, 'branch-rule').filter((rule) => !isAmong(own, rule));
  return [...groupBy(lacking, ({ branch }) => branch)].flatMap(([branch, rules]) => {
    const fork =
      branch !== branchOf(dirname(configPath)) && git(configPath, 'merge-base', 'HEAD', `refs/heads/${branch}`);
    if (!fork) return [];
    const atFork = attempt(() => parseConfig(git(configPath, 'show', `${fork}:./${basename(configPath)}`), configPath));
    return rules.filter((rule) => !isAmong(rulesIn(atFork ?? {}), rule));
  });
}

export function asConfig(rules: Rule[]): Config {
  const textsOf = (list: Rule['list']) => rules.filter((rule) => rule.list === list).map(({ text }) => text);
  return {
    hide: textsOf('hide'),
    mask: textsOf('mask'),
    exclude: textsOf('exclude'),
    projects: { exclude: textsOf('projects.exclude') },
  };
}

function rulesIn({ hide, mask, exclude, projects }: Config): Rule[] {
  const lists = { hide, mask, exclude, 'projects.exclude': projects?.exclude };
  return Object.entries(lists).flatMap(([list, texts = []]) => texts.map((text) => ({ list, text }) as Rule));
}

function isAmong(rules: Rule[], { list, text }: Rule): boolean {
  return rules.some((rule) => rule.list === list && rule.text === text);
}

/** Empty where git refuses, as for a branch that has been deleted. */
function git(configPath: string, ...words: string[]): string {
  const options = { cwd: dirname(configPath), env: gitEnvironment(), encoding: 'utf8' } as const;
  return spawnSync('git', words, options).stdout?.trim() ?? '';
}
