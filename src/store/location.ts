// The store holds what must be kept and must not be committed. It lies outside the work tree, where `git clean` and
// the deletion of a worktree cannot reach it.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import envPaths from 'env-paths';
import { digest } from '../common/digest.js';
import { attempt } from '../common/errors.js';
import { realPathOf, withForwardSlashes } from '../common/paths.js';
import { rename, writeFailure } from '../common/writing.js';
import { repositoryOf } from '../files/git.js';
import { readSideFile } from '../files/open.js';

const NAME = 'savepoint-trail';
/** Names the trail's folder, for its owner and for a trail that has moved. */
const FOLDER_FILE = 'folder.txt';
const IDENTITY_FILE = 'identity.txt';
export const SAVED_TALK = 'saved-talk.jsonl';
export const ORIGINALS = 'originals';

/** The one to write to comes first. A trail that was begun before `git init` has two. */
export function storesOf(root: string): [string, ...string[]] {
  const folder = realPathOf(root);
  const ofUser = join(usersStores(), digest(folder));
  const git = gitFoldersOf(folder);
  return git ? [join(git.shared, NAME, digest(withForwardSlashes(relative(git.top, folder)))), ofUser] : [ofUser];
}

/** Where each of a trail's stores has a file of this name, the older first. */
export function storedPaths(root: string, name: string): string[] {
  return storesOf(root)
    .toReversed()
    .map((store) => join(store, name));
}

/** The top of the work tree that a folder is in, its own `.git` folder, and the one that all its worktrees share. */
export function gitFoldersOf(folder: string): { top: string; own: string; shared: string } | undefined {
  const top = repositoryOf(folder);
  if (!top) return undefined;
  const link = join(top, '.git');
  const own = statSync(link).isDirectory() ? link : resolve(top, lineIn(link).replace(/^gitdir:\s*/, ''));
  return existsSync(own) ? { top, own, shared: resolve(own, lineIn(join(own, 'commondir'))) } : undefined;
}

/** The branch that is checked out, if any. */
export function branchOf(folder: string): string | undefined {
  const git = gitFoldersOf(folder);
  return git && /^ref: refs\/heads\/(.+)/.exec(lineIn(join(git.own, 'HEAD')))?.[1];
}

/** So it is during a rebase or a bisection, which a change to a tracked file would stop. */
export function isDetached(folder: string): boolean {
  return gitFoldersOf(folder) !== undefined && !branchOf(folder);
}

/** The main work tree of a folder's repository, and then its other worktrees. */
export function worktreesOf(folder: string): string[] {
  const git = gitFoldersOf(folder);
  if (!git) return [];
  const names = attempt(() => readdirSync(join(git.shared, 'worktrees'))) ?? [];
  const links = names.flatMap(
    (name) => attempt(() => readFileSync(join(git.shared, 'worktrees', name, 'gitdir'), 'utf8')) ?? [],
  );
  return [
    basename(git.shared) === '.git' ? dirname(git.shared) : git.top,
    ...links.map((link) => dirname(link.trim())),
  ];
}

/** A collected file that the hooks write, and that no clone has. */
export function savedTalkIn(root: string): string {
  return join(storesOf(root)[0], SAVED_TALK);
}

/** Where a trail was when its store was made. A store in a repository moves with it. */
export function firstFolderOf(root: string): string | undefined {
  return attempt(() => readFileSync(join(storesOf(root)[0], FOLDER_FILE), 'utf8'));
}

/** The store to write to, which only its owner can read. */
export function createStore(root: string): string {
  const [store] = storesOf(root);
  try {
    if (mkdirSync(store, { recursive: true, mode: 0o700 })) noteFolder(store, root);
  } catch (error) {
    throw writeFailure(error, `The trail's store ${store} could not be made`, 'the folder above it');
  }
  return store;
}

/**
 * Outside a repository a store is found by its trail's path. After a move, it is the one whose trail is gone, and that
 * was made for this very folder or whose originals are named in this trail's files.
 */
export function followMove(root: string, committedFiles: string[]): void {
  const stores = storesOf(root);
  if (stores.some((store) => existsSync(store))) return;
  const namesIn = (folder: string) => attempt(() => readdirSync(folder)) ?? [];
  const isOurs = (store: string) => {
    if (existsSync(readFileSync(join(store, FOLDER_FILE), 'utf8'))) return false;
    if (lineIn(join(store, IDENTITY_FILE)) === identityOf(root)) return true;
    const keys = namesIn(join(store, ORIGINALS)).map((name) => name.replace(/\.json$/, ''));
    const isNamedIn = (bytes: Buffer) => keys.some((key) => bytes.includes(key));
    return keys.length > 0 && committedFiles.some((path) => isNamedIn(readFileSync(path)));
  };
  const moved = namesIn(usersStores())
    .map((name) => join(usersStores(), name))
    .find((store) => attempt(() => isOurs(store)));
  if (!moved) return;
  noteFolder(moved, root);
  rename(moved, stores.at(-1) as string);
}

function noteFolder(store: string, root: string): void {
  writeFileSync(join(store, FOLDER_FILE), realPathOf(root));
  writeFileSync(join(store, IDENTITY_FILE), attempt(() => identityOf(root)) ?? '');
}

function usersStores(): string {
  // env-paths looks at this variable only on Linux.
  const chosen = process.env.XDG_DATA_HOME;
  return join(chosen && isAbsolute(chosen) ? join(chosen, NAME) : envPaths(NAME, { suffix: '' }).data, 'trails');
}

/** Stays the same when the folder is moved on its disk. Without a time of birth there is none, since inodes are reused. */
function identityOf(folder: string): string | undefined {
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  return birthtimeNs > 0 ? `${ino} ${birthtimeNs}` : undefined;
}

function lineIn(path: string): string {
  return readSideFile(path).trim();
}
