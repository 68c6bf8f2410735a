import { homedir } from 'node:os';

/** A log may come from another machine, so homes are known by their shape on every system. */
const HOME =
  /^(?:\/+wsl[.$][^/]*\/[^/]+|\/mnt\/[a-z]|\/cygdrive\/[a-z]|(?:\/+\?)?\/*[a-z]:|\/[a-z]|\/volumes\/[^/]+|\/system\/volumes\/data|\/var|\/usr|\/export|\/private\/var)?(?:\/(?:home|users|documents and settings)(?:\/[^/]+)?|\/root)?$|^~[^/]*$/i;
const SAVEPOINTS_FOLDER = /(?:^|[\\/])\.savepoints[\\/]/i;

/** The name of a working folder as a project. A home folder's name is a person's, so it gives none. */
export function projectOfFolder(folder: string | null | undefined): string | null {
  const path = withSlashes(folder ?? '');
  if (HOME.test(path) || path === withSlashes(homedir())) return null;
  const name = path.slice(path.lastIndexOf('/') + 1).trim();
  return /^\.{0,2}$/.test(name) ? null : name;
}

/** The folder that holds the `.savepoints/` that a file is in. */
export function savepointsOwner(path: string): string | null {
  const found = SAVEPOINTS_FOLDER.exec(path);
  return found && path.slice(0, found.index);
}

function withSlashes(path: string): string {
  return path
    .replace(/^file:\/\//, '')
    .split(/[\\/]/)
    .filter((name, index) => index === 0 || (name !== '' && name !== '.'))
    .join('/');
}
