// A project is named after its folder, and so are its logs. It is the same project when that folder is renamed,
// or cloned under another name.
import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { projectOfFolder } from '../chats/project.js';
import { repositoryOf } from '../files/git.js';
import { entriesOf } from '../store/entries.js';
import { readState, remember } from '../store/state.js';

/** Where a trail has been, unless something else is there now. */
export function formerFoldersOf(root: string): string[] {
  return entriesOf(readState(root), 'folder')
    .map(({ folder }) => folder)
    .filter((folder) => !existsSync(folder));
}

/** For each name that the project's folder has had, the one name that it goes by. */
export function renamesOf(root: string): Record<string, string> {
  const kept = settledProjectOf(root) ?? namesOf([root], root)[0];
  const names = namesOf([root, ...formerFoldersOf(root)], root);
  return kept ? Object.fromEntries(names.filter((name) => name !== kept).map((name) => [name, kept])) : {};
}

/**
 * Once a savepoint has been added under the folder's name, the project keeps that name, because other clones know it by
 * no other. A clone under another name takes the project of its savepoints, if they all have one, and that is returned.
 * @param added The projects of savepoints in the added note.
 */
export function settleProject(root: string, added: string[], { isClone = false } = {}): string | undefined {
  const [own] = namesOf([root], root);
  const adopted = isClone && new Set(added).size === 1 ? added[0] : undefined;
  const name = added.find((one) => one === own) ?? adopted;
  if (!name || settledProjectOf(root)) return undefined;
  remember(root, [{ type: 'project', name }]);
  return name === own ? undefined : name;
}

function settledProjectOf(root: string): string | undefined {
  return entriesOf(readState(root), 'project')[0]?.name;
}

/** The projects that the trail's folder would give in each of these places. */
function namesOf(places: string[], root: string): string[] {
  const toTop = relative(root, repositoryOf(root) ?? root);
  return places.flatMap((place) => projectOfFolder(resolve(place, toTop)) ?? []);
}
