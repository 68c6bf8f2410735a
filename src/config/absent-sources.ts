// A clone has what was collected, and not the notes and logs that it came from.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TrailError } from '../common/errors.js';
import { isInside } from '../common/paths.js';
import { gitSync, repositoryOf } from '../files/git.js';
import type { Settings } from './settings.js';
import { COLLECTED_FILE } from './trail-files.js';

/** Leaves out the missing sources that git could not have brought. Any other is misspelt or lost, and stays an error. */
export function withoutAbsentSources(settings: Settings): Settings {
  const { root, paths } = settings;
  const missing = paths.filter((path) => !existsSync(path));
  const top = missing.length > 0 && existsSync(join(root, COLLECTED_FILE)) && repositoryOf(root);
  if (!top) return settings;
  // The slash lets a rule for folders match what is not there.
  const isIgnored = (path: string) => gitSync(top, ['check-ignore', '-q', `${path}/`]) !== undefined;
  const absentSources = [
    ...settings.absentSources,
    ...missing.filter((path) => !isInside(path, top) || isIgnored(path)),
  ];
  return { ...settings, paths: paths.filter((path) => !absentSources.includes(path)), absentSources };
}

/** To publish or collect without a source would pass for having read it. */
export function checkNoneAbsent([first]: string[]): void {
  if (!first) return;
  throw new TrailError(
    `There is no file or folder at ${first}.`,
    'Check its spelling in "sources" or "repositories". If it is on another machine, pass only the paths that are here, or use "build --hosted".',
  );
}
