import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { KEPT_FILE } from '../archive/types.js';
import { UsageError } from '../common/errors.js';
import { isInside } from '../common/paths.js';

/** Where `add` writes unless it is told otherwise. */
export const ADDED_NOTE = '.savepoints/added.md';

export function addedNoteIn(root: string): string {
  return join(root, ADDED_NOTE);
}

/** The name of the folder that is read while the configuration lists no sources, if there is one. */
export function usualSourcesIn(root: string): string[] {
  return ['content', '.savepoints'].filter((name) => existsSync(join(root, name))).slice(0, 1);
}

/** What is read when no path is given: the configuration's sources or else a usual folder, and what was added. */
export function defaultSources(configured: string[] | undefined, root: string): string[] {
  const paths = configured ?? usualSourcesIn(root).map((name) => join(root, name));
  if (paths.length === 0) {
    throw new UsageError(
      'There is nothing to read: no path was given, no configuration lists "sources", and there is no content/ folder.',
      'Pass the files or folders that hold your notes and logs, such as ~/notes or ~/.claude/projects, or go to the folder that has your configuration.',
    );
  }
  return existsSync(addedNoteIn(root)) ? including(paths, addedNoteIn(root)) : paths;
}

/** They belong to the configuration that lists them in `keep`, so they are read whatever paths are given. */
export function withKeptSuggestions(paths: string[], root: string): string[] {
  const kept = join(root, KEPT_FILE);
  return existsSync(kept) ? including(paths, kept) : paths;
}

export function including(paths: string[], file: string): string[] {
  return paths.some((path) => isInside(file, path)) ? paths : [...paths, file];
}
