// A repository and the trail that it has joined name each other by path, and either may be moved.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Rules } from '../archive/settings.js';
import { TrailError } from '../common/errors.js';
import { hasConfiguration, LOCAL_FILE, portablePath, realPathOf } from '../common/paths.js';
import { replaceFile } from '../common/writing.js';
import { localCopyIn } from '../store/local-copy.js';
import { absolute } from './absolute.js';
import { configFilesIn, readConfig } from './file.js';
import { formerFoldersOf } from './former-folders.js';
import { rewriteConfig } from './rewrite.js';
import { readRules } from './rules.js';
import { secretsOf } from './secrets.js';

export const TO_LEAVE = `To leave that trail and give up its rules, delete "joins" from ${LOCAL_FILE}, and keep the file.`;

/** The trail that was joined on this machine. A worktree has no local file, and `git clean` removes it, so its copy counts. */
export function joinedBy(root: string): string | undefined {
  const local = [join(root, LOCAL_FILE), localCopyIn(root)].find((path) => existsSync(path));
  return local && absolute(readConfig(local).joins, root)[0];
}

/** Nothing may be read without them, since they may hide any of the repository's savepoints. */
export function rulesOfJoined(trail: string, repository: string): Rules {
  const problem = `The repository in ${repository} obeys the hides and masks of the trail in ${trail}`;
  if (!hasConfiguration(trail)) {
    throw new TrailError(
      `${problem}, and that trail is not there.`,
      `If it has moved, run "savepoint-trail init --assistant NAME --join FOLDER" in the repository, with the new place. ${TO_LEAVE}`,
    );
  }
  const files = configFilesIn(trail);
  const rules = readRules(files);
  const isWhole = files.includes(join(trail, LOCAL_FILE)) || readConfig(...files).repositories;
  if (isWhole && secretsOf(rules).missing.length === 0) return { ...rules, isJoined: true };
  throw new TrailError(`${problem}, and some of those are missing.`, `Put that trail's ${LOCAL_FILE} back.`);
}

/** Gives the trail the new place of a repository that has moved. */
export function tellTrailOfMove(root: string, trail: string): void {
  const [file, former] = [join(trail, LOCAL_FILE), formerFoldersOf(root)];
  const isFormer = (path: string) => absolute(path, trail).some((folder) => former.includes(folder));
  if (former.length === 0 || !existsSync(file) || !readConfig(file).repositories?.some(isFormer)) return;
  const moved = (path: string) => (isFormer(path) ? portablePath(realPathOf(root), trail) : path);
  replaceFile(
    file,
    rewriteConfig(file, ({ repositories = [] }) => ({ repositories: [...new Set(repositories.map(moved))] })),
  );
}

/** Gives the new place of a trail that has moved to the repositories that it lists. */
export function tellRepositoriesOfMove(trail: string, repositories: string[]): void {
  for (const repository of repositories) {
    const [file, joined] = [join(repository, LOCAL_FILE), joinedBy(repository)];
    if (!joined || existsSync(joined) || !existsSync(file)) continue;
    const joins = portablePath(realPathOf(trail), repository);
    replaceFile(
      file,
      rewriteConfig(file, () => ({ joins })),
    );
  }
}
