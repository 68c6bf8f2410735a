// What an assistant needs that names this machine's paths, and so goes into the uncommitted configuration.

import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../common/errors.js';
import { hasConfiguration, LOCAL_FILE, portablePath, realPathOf } from '../common/paths.js';
import { joinedBy, TO_LEAVE } from '../config/joined.js';
import { rewriteConfig } from '../config/rewrite.js';
import type { Config } from '../config/schema.js';
import { ignoreLocally } from '../core/committed/git-settings.js';
import { localCopyIn } from '../store/local-copy.js';
import { gitFoldersOf } from '../store/location.js';
import { mergeIntoFile, type Outcome } from './files.js';

export function addOwnLogs(root: string, logs: string[]): Outcome {
  return changeLocal(root, ({ sources = [], ownLogs = [] }) => {
    const added = logs.map((path) => portablePath(path, root)).filter((path) => !ownLogs.includes(path));
    return { sources: [...sources, ...added], ownLogs: [...ownLogs, ...added] };
  });
}

/** @param isLast Whether no other assistant is connected, so that none of the logs is needed. */
export function removeOwnLogs(root: string, logs: string[], isLast: boolean): Outcome {
  return changeLocal(root, ({ sources = [], ownLogs = [] }) => {
    const gone = ownLogs.filter((path) => isLast || logs.some((other) => portablePath(other, root) === path));
    const without = (list: string[]) =>
      orNothing(list.filter((path, index) => !gone.includes(path) || list.lastIndexOf(path) > index));
    return { sources: without(sources), ownLogs: without(ownLogs) };
  });
}

export function checkJoinable(root: string, trail: string): void {
  if (!statSync(trail, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${trail} is not a folder, so nothing was changed.`, 'Give --join the folder of a trail.');
  if (realPathOf(trail) === realPathOf(root))
    throw new UsageError(
      'A repository cannot join itself.',
      'Give --join the folder of a trail that is kept elsewhere.',
    );
  // Only the trail that it has joined, perhaps in a new place, has the hides and masks that hold here.
  const earlier = joinedBy(root);
  if (earlier && !(hasConfiguration(earlier) ? realPathOf(earlier) === realPathOf(trail) : hasConfiguration(trail))) {
    throw new UsageError(
      `Nothing was changed, because this repository obeys the trail from ${earlier}, and ${trail} does not hold that trail.`,
      TO_LEAVE,
    );
  }
}

/** Each of the two names the other. */
export function joinTrail(root: string, trail: string): Outcome[] {
  const own = portablePath(root, trail);
  const theirs = changeLocal(trail, ({ repositories = [] }) => ({
    repositories: [...new Set([...repositories, own])],
  }));
  return [
    changeLocal(root, () => ({ joins: portablePath(trail, root) })),
    { ...theirs, name: join(trail, LOCAL_FILE) },
  ];
}

function changeLocal(folder: string, change: (config: Config) => Config): Outcome {
  if (gitFoldersOf(folder)) ignoreLocally(folder, []);
  const [file, copy] = [join(folder, LOCAL_FILE), localCopyIn(folder)];
  const outcome = mergeIntoFile(folder, LOCAL_FILE, (before) => {
    // After `git clean`, a new file without the secret rules would pass for one in which they were given up.
    const text = rewriteConfig(existsSync(file) ? file : copy, change);
    // An empty file that was there before shows that its secret rules were given up on purpose.
    return /^\s*\{\s*\}\s*$/.test(text) && before !== text ? '' : text;
  });
  if (outcome.action === 'removed') rmSync(copy, { force: true });
  return outcome;
}

function orNothing(list: string[]): string[] | undefined {
  return list.length > 0 ? list : undefined;
}
