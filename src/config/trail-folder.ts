import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { hasConfiguration, realPathOf, withParents } from '../common/paths.js';
import { repositoryOf } from '../files/git.js';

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
