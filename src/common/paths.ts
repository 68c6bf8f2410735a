import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds our package.json, whether this runs from the source or from lib/. */
export const packageRoot = folderWithManifest(dirname(fileURLToPath(import.meta.url)));

/** A folder that holds a file of this name was written by us, and is never read as a source. */
export const OUTPUT_MARKER = '.savepoint-trail';

export const CONFIG_FILE = 'savepoint-trail.config.json';
/** The same keys, for what must not be committed. */
export const LOCAL_FILE = 'savepoint-trail.local.json';

export function readPackage(): {
  name: string;
  version: string;
  description: string;
  dependencies: object;
  scripts?: object;
} {
  return JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
}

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
  const folder = process.cwd();
  return isInside(path, folder) ? relative(folder, path) || '.' : path;
}

/** As a configuration has it, which may be committed and so names no user. */
export function portablePath(path: string, folder: string): string {
  if (isInside(path, folder) && folder !== homedir()) return withForwardSlashes(relative(folder, path));
  return withForwardSlashes(isInside(path, homedir()) ? join('~', relative(homedir(), path)) : path);
}

/** With links followed. A path that does not exist yet is left as it is. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** A folder and all those above it, nearest first. */
export function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}

export function hasConfiguration(folder: string): boolean {
  return [CONFIG_FILE, LOCAL_FILE].some((name) => existsSync(join(folder, name)));
}

export function withForwardSlashes(path: string): string {
  return path.split(sep).join('/');
}

/** Windows gives these names to devices, with any extension, and refuses a file or folder that has one. */
export function isReservedName(name: string): boolean {
  return /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?:\.|$)/i.test(name);
}

function folderWithManifest(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : folderWithManifest(dirname(folder));
}
