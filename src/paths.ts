import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds our package.json, whether this runs from the source or from lib/. */
export const packageRoot = folderWithManifest(dirname(fileURLToPath(import.meta.url)));

export function expandHome(path: string): string {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path;
}

/** True also when the two are the same. */
export function isInside(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** A path that the user can open: relative when it is below the working folder. */
export function displayPath(path: string): string {
  return isInside(path, process.cwd()) ? relative(process.cwd(), path) || '.' : path;
}

export function withForwardSlashes(path: string): string {
  return path.split(sep).join('/');
}

function folderWithManifest(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : folderWithManifest(dirname(folder));
}
