// A project is known by its name, and two repositories may have one name, as ~/work/api and ~/oss/api do.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { namesAlong } from '../../archive/extract/paths.js';
import { folderDigest } from '../../archive/projects.js';
import { savepointsOwner } from '../../chats/project.js';
import { memoize } from '../../common/memoize.js';
import { realPathOf } from '../../common/paths.js';
import { formerFoldersOf } from '../../config/former-folders.js';
import { git, repositoryOf } from '../../files/git.js';
import { entriesOf } from '../../store/entries.js';
import { firstFolderOf, worktreesOf } from '../../store/location.js';
import { readState } from '../../store/state.js';
import type { Snapshot } from '../snapshot.js';

/**
 * The ids of the savepoints that were made in a folder with one of these names, and in none that is known to be this
 * repository. Folders are compared by the digests of their names, since a collected copy has no more than those.
 */
export async function ofNamesakes({ archive, settings: { root } }: Snapshot, names: string[]): Promise<Set<string>> {
  const named = new Set(names.map(folderDigest));
  const digestsOf = memoize((folder: string) => namesAlong(folder).map(folderDigest));
  const hasName = (digests: string[]) => digests.some((one) => named.has(one));
  const ownerOf = memoize((path: string) => savepointsOwner(path) ?? repositoryOf(dirname(path)));
  const ownersOf = ({ sources }: (typeof archive.savepoints)[number]) =>
    sources.flatMap(({ path }) => (path && ownerOf(resolve(path))) || []);

  const seen = [...new Set([...archive.heldIn.folders, ...archive.savepoints.flatMap(ownersOf)])];
  const clones = await clonesAmong(
    seen.filter((folder) => hasName(digestsOf(folder))),
    root,
  );
  const own = [...foldersOfRepository(root), ...clones].map(digestsOf).filter(({ length }) => length > 0);
  const isOwn = (digests: string[]) => own.some((start) => start.every((one, index) => digests[index] === one));
  return new Set(
    archive.savepoints.flatMap((savepoint) => {
      const places = [...(archive.heldIn.digests.get(savepoint.id) ?? []), ...ownersOf(savepoint).map(digestsOf)];
      return places.some(hasName) && !places.some(isOwn) ? savepoint.id : [];
    }),
  );
}

/** Where it is, and where it or a worktree of it was, unless something else is there now. */
function foldersOfRepository(root: string): string[] {
  const former = [
    firstFolderOf(root) ?? root,
    ...formerFoldersOf(root),
    ...entriesOf(readState(root), 'worktree').map(({ path }) => path),
  ];
  const present = [root, process.cwd()].flatMap((folder) => [folder, realPathOf(folder), ...worktreesOf(folder)]);
  return [...present, ...former.filter((folder) => !existsSync(folder))].filter((folder) => folder !== homedir());
}

/** Two clones have one origin, or one is the other's. A fork has an origin of its own. */
async function clonesAmong(folders: string[], root: string): Promise<string[]> {
  const addressesOf = memoize(async (top: string) => {
    const origin = (await git(top, 'config', 'remote.origin.url').catch(() => '')).trim();
    return [realPathOf(top), ...(origin ? [addressOf(origin, top)] : [])];
  });
  const top = repositoryOf(process.cwd()) ?? repositoryOf(root);
  const clones: string[] = [];
  for (const folder of folders) {
    const other = existsSync(folder) && repositoryOf(folder);
    if (!top || !other) continue;
    const [ours, theirs] = other === top ? [[], []] : [await addressesOf(top), await addressesOf(other)];
    if (theirs.some((address) => ours.includes(address))) clones.push(other);
  }
  return clones;
}

/** The same for `git@host:a/b.git` and `https://host/a/b`. */
function addressOf(remote: string, top: string): string {
  if (existsSync(resolve(top, remote))) return realPathOf(resolve(top, remote));
  return remote.replace(/^(?:\w+:\/\/)?(?:[^@/]+@)?|(?:\.git)?\/?$/g, '').replace(':', '/');
}
