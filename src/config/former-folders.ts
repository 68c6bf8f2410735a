// A project is named after its folder, and so are its logs. It is the same project when that folder is renamed.
import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { projectOfFolder } from '../chats/project.js';
import { realPathOf } from '../common/paths.js';
import { repositoryOf } from '../files/git.js';
import { textOfFile } from '../files/text.js';
import { entriesOf } from '../store/entries.js';
import { readState } from '../store/state.js';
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
  const former = formerFoldersOf(root);
  if (former.length === 0) return {};
  const toTop = relative(root, repositoryOf(root) ?? root);
  const namesOf = (folders: string[]) => folders.flatMap((folder) => projectOfFolder(resolve(folder, toTop)) ?? []);
  const note = textOfFile(addedNoteIn(root));
  const kept = namesOf(former).find((name) => note.includes(` project:${name} `)) ?? namesOf([root])[0];
  const names = namesOf([root, ...former.filter((folder) => !existsSync(folder))]);
  return kept ? Object.fromEntries(names.filter((name) => name !== kept).map((name) => [name, kept])) : {};
}
