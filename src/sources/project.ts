import { homedir } from 'node:os';

const HOMES = /^(?:home\d*|users|documents and settings)$/i;
const NO_PROJECT = /^(?:[a-z]:|\/mnt\/[a-z]|(?:\/private)?(?:\/var)?\/root|~[^/]*)?$/i;
const SAVEPOINTS_FOLDER = /(?:^|[\\/])\.savepoints[\\/]/i;

/** The name of a working folder as a project. A home folder's name is a person's, so it gives none. */
export function projectOfFolder(folder: string | null | undefined): string | null {
  const path = withSlashes(folder ?? '');
  if (NO_PROJECT.test(path) || isHome(path)) return null;
  const name = path.slice(path.lastIndexOf('/') + 1).trim();
  return /^\.{0,2}$/.test(name) ? null : name;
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
