// Some rules are in no committed file, because their words are the secret. The trail records only that they exist.
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { ruleDigest } from '../archive/choices/rule-digest.js';
import type { Rules } from '../archive/settings.js';
import { LOCAL_FILE } from '../common/paths.js';
import { repositoryOf } from '../files/git.js';
import { entriesOf } from '../store/entries.js';
import { readState } from '../store/state.js';
import { readConfig } from './file.js';
import { rulesOf } from './rules.js';

/** Thousands of words share each mark, so it can show that a rule is missing and cannot show what the rule says. */
const MARK_LENGTH = 3;

export function secretsOf({ others = [], ...own }: Rules & { others?: Rules[]; hostSources?: string[] }) {
  const [inForce, state] = [[own, ...others], readState(own.root)];
  const configFiles = inForce.flatMap((rules) => rules.configFiles);
  // A joined trail keeps its own record, and so stops no clone. But a host must not build notes without its masks.
  const recordedHere = inForce.flatMap((rules) =>
    rules.isJoined && !own.hostSources?.length ? [] : rules.configFiles,
  );
  const remembered = entriesOf(state, 'configuration').map(({ path }) => path);
  const files = recordedHere.filter((path) => basename(path) === LOCAL_FILE || remembered.includes(path));

  const present = new Set(inForce.flatMap(digestsOf).map(markOf));
  const known = entriesOf(state, 'known-secret');
  // `git clean` removes the local file, and with it a record that was not yet committed.
  const recorded = [...entriesOf(state, 'secret'), ...(repositoryOf(own.root) ? known : [])];
  const absent = [...new Set(recorded.map(({ mark }) => mark))].filter((mark) => !present.has(mark));
  const isLifted = (mark: string) => known.some((entry) => entry.mark === mark && configFiles.includes(entry.file));
  return {
    /** The local file, and any other that `collect` was given. */
    files,
    /** What those files hold now. */
    rules: () => files.flatMap((file) => digestsIn(file).map((digest) => ({ file, digest, mark: markOf(digest) }))),
    /** The marks of the rules that the owner took out of a file which is still here. */
    lifted: absent.filter(isLifted),
    /** Those of the rules that this machine lacks. */
    missing: absent.filter((mark) => !isLifted(mark)),
  };
}

/** On this machine or on another. */
export function hasSecretRules(settings: Rules & { others?: Rules[] }): boolean {
  const { rules, missing } = secretsOf(settings);
  return (
    rules().length + missing.length > 0 || (settings.others ?? []).some((one) => one.isJoined && hasSecretRules(one))
  );
}

/** Whether a configuration file has a rule with one of these marks. */
export function holdsAnyOf(marks: string[], file: string): boolean {
  return existsSync(file) && digestsIn(file).some((digest) => marks.includes(markOf(digest)));
}

function digestsIn(file: string): string[] {
  return digestsOf(rulesOf(readConfig(file), dirname(file)));
}

export function digestsOf({ hide, dismissed, edits, mask, exclude, projects }: Omit<Rules, 'configFiles'>): string[] {
  const assigned = projects.assign.map(({ path, id, title }) => path ?? id ?? title ?? '');
  const lists = { hide, dismissed, edits: Object.keys(edits), mask, exclude };
  const ofProjects = {
    'projects.include': projects.include,
    'projects.exclude': projects.exclude,
    'projects.assign': assigned,
  };
  return Object.entries({ ...lists, ...ofProjects }).flatMap(([key, texts]) =>
    texts.map((text) => ruleDigest(key, text)),
  );
}

function markOf(digest: string): string {
  return digest.slice(0, MARK_LENGTH);
}
