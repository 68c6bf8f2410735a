import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { hasConfiguration, realPathOf, withParents } from '../common/paths.js';
import { repositoryOf } from '../files/git.js';
import { gitFoldersOf, worktreesOf } from '../store/location.js';

/** The folders that are read while the configuration lists no sources. The first that exists is taken. */
export const USUAL_SOURCES = ['content', '.savepoints'];

/** The folder whose trail a command is about, found much as git finds a repository. */
export function findTrailFolder(workingFolder: string): string {
  const above = withParents(workingFolder);
  const top = repositoryOf(workingFolder);
  // Every folder of a user is below their home, so a trail there would take in all their other work.
  const candidates = above
    .slice(0, top ? above.indexOf(top) + 1 : undefined)
    .filter((folder) => folder === workingFolder || realPathOf(folder) !== realPathOf(homedir()));

  const configured = candidates.find(hasConfiguration);
  if (configured) return configured;
  if (USUAL_SOURCES.some((name) => existsSync(join(workingFolder, name)))) return workingFolder;
  return top && candidates.includes(top) ? top : workingFolder;
}

/** A worktree comes and goes, so its main work tree's trail is used where there is one. */
export function inMainWorktree(folder: string): string {
  const [top, [main]] = [gitFoldersOf(folder)?.top, worktreesOf(folder)];
  if (!top || !main || realPathOf(top) === realPathOf(main)) return folder;
  const twin = join(main, relative(top, findTrailFolder(folder)));
  return existsSync(twin) && (hasTrail(twin) || !hasTrail(folder)) ? twin : folder;
}

export function hasTrail(folder: string): boolean {
  const root = findTrailFolder(folder);
  return hasConfiguration(root) || existsSync(join(root, '.savepoints'));
}
