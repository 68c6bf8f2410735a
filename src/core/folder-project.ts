import { ProjectAssigner } from '../archive/projects.js';
import { mainFolderOf, projectOfFolder } from '../chats/project.js';
import { looseName } from '../common/nearest.js';
import { isInside, withParents } from '../common/paths.js';
import { renamesOf } from '../config/former-folders.js';
import type { Settings } from '../config/settings.js';
import { repositoryOf } from '../files/git.js';
import { readSideFile } from '../files/open.js';

/** A folder's own name as a project, and that of the repository that it is in. A home folder gives none. */
export function folderProjects(folder: string): { own: string | null; repository: string | null } {
  const repository = repositoryOf(folder);
  return { own: projectOf(folder), repository: repository ? projectOf(repository) : null };
}

/** An excluded project covers all that is said in its folder and below, so there it wins. */
export function projectHere(folder: string, settings: Settings): string | null {
  const excluded = [settings, ...settings.others].flatMap((rules) => {
    const assigner = new ProjectAssigner(rules);
    const keyOf = (name: string) => looseName(assigner.rename(name));
    const below = withParents(folder).filter((path) => !isInside(rules.root, path));
    return below
      .flatMap((path) => projectOf(path) ?? [])
      .filter((name) => rules.projects.exclude.map(keyOf).includes(keyOf(name)));
  });
  const { own, repository } = folderProjects(folder);
  const name = repository ?? own;
  return excluded[0] ?? new Map(Object.entries(renamesOf(settings.root))).get(name ?? '') ?? name;
}

/** The names that a folder's project may have been filed under, nearest first. */
export function projectsAround(folder: string): string[] {
  return withParents(folder).flatMap((path) => projectOf(path) ?? []);
}

/** A worktree belongs to its project. */
function projectOf(folder: string): string | null {
  return projectOfFolder(mainFolderOf(folder, readSideFile));
}
