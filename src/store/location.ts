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

const NAME = 'savepoint-trail';
/** Names the trail's folder, for its owner and for a trail that has moved. */
const FOLDER_FILE = 'folder.txt';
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

/** The top of the work tree that a folder is in, and the `.git` folder that all its repository's worktrees share. */
export function gitFoldersOf(folder: string): { top: string; shared: string } | undefined {
  const top = repositoryOf(folder);
  const shared = top && sharedGitFolder(top);
  return shared ? { top, shared } : undefined;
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
    if (mkdirSync(store, { recursive: true, mode: 0o700 })) writeFileSync(join(store, FOLDER_FILE), realPathOf(root));
  } catch (error) {
    throw writeFailure(error, `The trail's store ${store} could not be made`, 'the folder above it');
  }
  return store;
}

/**
 * Outside a repository a store is found by its trail's path. After a move, it is the one whose trail is gone and whose
 * originals are named in this trail's files.
 */
export function followMove(root: string, committedFiles: string[]): void {
  const stores = storesOf(root);
  if (committedFiles.length === 0 || stores.some((store) => existsSync(store))) return;
  const namesIn = (folder: string) => attempt(() => readdirSync(folder)) ?? [];
  const isOurs = (store: string) => {
    const keys = namesIn(join(store, ORIGINALS)).map((name) => name.replace(/\.json$/, ''));
    if (keys.length === 0 || existsSync(readFileSync(join(store, FOLDER_FILE), 'utf8'))) return false;
    return committedFiles.map((path) => readFileSync(path)).some((bytes) => keys.some((key) => bytes.includes(key)));
  };
  const moved = namesIn(usersStores())
    .map((name) => join(usersStores(), name))
    .find((store) => attempt(() => isOurs(store)));
  if (!moved) return;
  writeFileSync(join(moved, FOLDER_FILE), realPathOf(root));
  rename(moved, stores.at(-1) as string);
}

function usersStores(): string {
  // env-paths looks at this variable only on Linux.
  const chosen = process.env.XDG_DATA_HOME;
  return join(chosen && isAbsolute(chosen) ? join(chosen, NAME) : envPaths(NAME, { suffix: '' }).data, 'trails');
}

function sharedGitFolder(top: string): string | undefined {
  const own = join(top, '.git');
  if (statSync(own).isDirectory()) return own;
  const linked = resolve(
    top,
    readFileSync(own, 'utf8')
      .replace(/^gitdir:/, '')
      .trim(),
  );
  const common = attempt(() => readFileSync(join(linked, 'commondir'), 'utf8').trim()) ?? '.';
  return existsSync(linked) ? resolve(linked, common) : undefined;
}
