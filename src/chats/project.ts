import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { SAVEPOINTS_FOLDER } from '../../plugins/remark-savepoint/syntax.js';

const HOMES = /^(?:home\d*|users|documents and settings)$/i;
const NO_PROJECT = /^(?:[a-z]:|\/mnt\/[a-z]|(?:\/private)?(?:\/var)?\/root|~[^/]*)?$/i;
/** Where tools put a project's worktrees. The first group is the project's folder, or ends in its name. */
const WORKTREE_PLACES = [
  /^.*\/\.codex\/worktrees\/[^/]+(\/[^/]+)/,
  /^.*\/(?:\.cursor\/worktrees|\.?conductor\/workspaces|\.claude-worktrees|\.windsurf\/worktrees)(\/[^/]+)\//,
  /^(.+?)(?:\/\.[\w-]+\/worktrees|\/\.?worktrees|[._-]+worktrees|\/\.trees|\/\.conductor)\/[^/]/,
];

/** The name of a working folder as a project. A home folder's name is a person's, so it gives none. */
export function projectOfFolder(folder: string | null | undefined): string | null {
  const path = withSlashes(folder ?? '');
  if (NO_PROJECT.test(path) || isHome(path)) return null;
  const name = path.slice(path.lastIndexOf('/') + 1).trim();
  return /^\.{0,2}$/.test(name) ? null : name;
}

/** The project's own folder, if this one is a git worktree of it. A worktree may be long gone, so its path is tried too. */
export function mainFolderOf(folder: string, readText: (path: string) => string): string {
  const link = isAbsolute(folder) ? /^gitdir: (.+)/.exec(readText(join(folder, '.git')))?.[1] : undefined;
  const linked =
    link && /^(.+?)(?:\/?\.git|\/\.bare)?\/worktrees\/[^/]+$/.exec(withSlashes(resolve(folder, link)))?.[1];
  const path = withSlashes(folder);
  const placed = WORKTREE_PLACES.map((place) => place.exec(path)?.[1]).find((main) => projectOfFolder(main));
  return linked || placed || folder;
}

/** The folder that holds the `.savepoints/` that a file is in. */
export function savepointsOwner(path: string): string | null {
  const found = SAVEPOINTS_FOLDER.exec(path);
  return found && path.slice(0, found.index);
}

/** A log may come from another machine, so a home is also known by its shape, as `C:\Users\a` or `/var/home/a`. */
function isHome(path: string): boolean {
  const ownHome = withSlashes(homedir());
  if (ownHome !== '' && `${path}/`.startsWith(`${ownHome}/`)) return path === ownHome;
  const names = path.split('/');
  const homes = names.findIndex((name) => HOMES.test(name));
  return homes !== -1 && homes >= names.length - 2;
}

function withSlashes(path: string): string {
  return path
    .replace(/^file:\/\//, '')
    .split(/[\\/]/)
    .filter((name, index) => index === 0 || (name !== '' && name !== '.'))
    .join('/');
}
