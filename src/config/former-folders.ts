// A project is named after its folder, and so are its logs. It is the same project when that folder is renamed,
// or cloned under another name.
import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { projectOfFolder } from '../chats/project.js';
import { realPathOf } from '../common/paths.js';
import { repositoryOf } from '../files/git.js';
import { textOfFile } from '../files/text.js';
import { entriesOf } from '../store/entries.js';
import { readState, remember } from '../store/state.js';
import { addedNoteIn } from './trail-files.js';

/** Where a trail has been. Something else may be there now. */
export function formerFoldersOf(root: string): string[] {
  return entriesOf(readState(root), 'folder')
    .map(({ folder }) => folder)
    .filter((folder) => folder !== root && folder !== realPathOf(root));
}

/**
 * For each name that the project's folder has had, the one name that it goes by. If savepoints were added under an
 * earlier name, that is kept, because other clones know it by no other.
 */
export function renamesOf(root: string): Record<string, string> {
  const [former, cloned] = [formerFoldersOf(root), entriesOf(readState(root), 'project').map(({ name }) => name)];
  if (former.length + cloned.length === 0) return {};
  const added = projectsAddedIn(root);
  const kept = [...cloned, ...namesOf(former, root)].find((name) => added.includes(name)) ?? namesOf([root], root)[0];
  const names = namesOf([root, ...former.filter((folder) => !existsSync(folder))], root);
  return kept ? Object.fromEntries(names.filter((name) => name !== kept).map((name) => [name, kept])) : {};
}

/** For a fresh clone: if all that was added is of one project, that is its project. Gives it, unless the folder does. */
export function adoptProject(root: string): string | undefined {
  const [name, another] = projectsAddedIn(root);
  if (!name || another || namesOf([root], root).includes(name)) return undefined;
  remember(root, [{ type: 'project', name }]);
  return name;
}

/** The projects that the trail's folder would give in each of these places. */
function namesOf(places: string[], root: string): string[] {
  const toTop = relative(root, repositoryOf(root) ?? root);
  return places.flatMap((place) => projectOfFolder(resolve(place, toTop)) ?? []);
}

/** As `add` writes them. The grammar is too slow to load for every command. */
function projectsAddedIn(root: string): string[] {
  return [...new Set(textOfFile(addedNoteIn(root)).match(/(?<=^<Savepoint [^#]*? project:).+?(?= \w+:| # )/gm))];
}
