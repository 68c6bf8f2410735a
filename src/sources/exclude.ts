import { dirname, isAbsolute, relative, sep } from 'node:path';
import type { ReadOptions } from '../chats/types.js';
import { withForwardSlashes } from '../common/paths.js';

/** In both, `source` is the given path from which `path` was reached. */
export interface Exclusions {
  matches(path: string, source: string): boolean;
  /** Also asks about the folders above it, for a path that was not reached by walking down through them. */
  covers(path: string, source: string): boolean;
}

export async function exclusions({ exclude, root }: ReadOptions): Promise<Exclusions | null> {
  const globs = exclude.map((glob) => glob.normalize('NFC').replace(/(?<=.)\/$/, '')).filter(Boolean);
  if (globs.length === 0) return null;
  const { default: picomatch } = await import('picomatch');
  // As in .gitignore, a glob without a slash means a name at any depth.
  const names = globs.filter((glob) => !glob.includes('/'));
  const matchesName = picomatch(names, { dot: true });
  const matchesPath = picomatch([...globs, ...globs.filter(isAbsolute).map((glob) => `${glob}/**`)], { dot: true });

  function matches(path: string, source: string): boolean {
    const name = path.slice(path.lastIndexOf(sep) + 1);
    const spellings = [below(source, path), below(root, path) ?? relative(root, path), path];
    return matchesName(portable(name)) || spellings.some((spelling) => spelling && matchesPath(portable(spelling)));
  }

  function covers(path: string, source: string): boolean {
    const parent = dirname(path);
    return matches(path, source) || (Boolean(below(source, parent) || below(root, parent)) && covers(parent, source));
  }

  return { matches, covers };
}

function below(folder: string, path: string): string | null {
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  return path.startsWith(prefix) ? path.slice(prefix.length) : null;
}

function portable(path: string): string {
  return withForwardSlashes(path).normalize('NFC');
}
