import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectOfFolder } from '../chats/project.js';

/** The project of the repository that a folder is in, or else of the folder itself. A home folder has none. */
export function projectHere(folder: string): string | null {
  const repository = withParents(folder).find((path) => existsSync(join(path, '.git')));
  return projectOfFolder(repository) ?? projectOfFolder(folder);
}

/** The names that a folder's project may have been filed under, nearest first. */
export function projectsAround(folder: string): string[] {
  return withParents(folder).flatMap((path) => projectOfFolder(path) ?? []);
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}
