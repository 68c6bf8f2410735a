import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mainFolderOf, projectOfFolder } from '../chats/project.js';
import { withParents } from '../common/paths.js';
import { readSideFile } from '../files/open.js';

/** A folder's own name as a project, and that of the repository that it is in. A home folder gives none. */
export function folderProjects(folder: string): { own: string | null; repository: string | null } {
  const repository = withParents(folder).find((path) => existsSync(join(path, '.git')));
  return { own: projectOf(folder), repository: repository ? projectOf(repository) : null };
}

export function projectHere(folder: string): string | null {
  const { own, repository } = folderProjects(folder);
  return repository ?? own;
}

/** The names that a folder's project may have been filed under, nearest first. */
export function projectsAround(folder: string): string[] {
  return withParents(folder).flatMap((path) => projectOf(path) ?? []);
}

/** A worktree belongs to its project. */
function projectOf(folder: string): string | null {
  return projectOfFolder(mainFolderOf(folder, readSideFile));
}
