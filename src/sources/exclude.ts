import { relative, sep } from 'node:path';
import type { ReadOptions } from './types.js';

/** `source` is the given path that `path` lies under. */
export type IsExcluded = (path: string, source: string) => boolean;

export async function exclusions({ exclude, root }: ReadOptions): Promise<IsExcluded | null> {
  const globs = exclude.map((glob) => glob.normalize('NFC').replace(/(?<=.)\/$/, '')).filter(Boolean);
  if (globs.length === 0) return null;
  const { default: picomatch } = await import('picomatch');
  // As in .gitignore, a glob without a slash means a name at any depth.
  const names = globs.filter((glob) => !glob.includes('/'));
  const matchesName = picomatch(names, { dot: true });
  const matchesPath = picomatch(globs, { dot: true });
  const fromRoot = new Map<string, string>();

  return (path, source) => {
    if (!fromRoot.has(source)) fromRoot.set(source, relative(root, source));
    const below = path.slice(source.length).replace(/^[\\/]/, '');
    const spellings = [below, [fromRoot.get(source), below].filter(Boolean).join(sep), path];
    const name = path.slice(path.lastIndexOf(sep) + 1);
    return matchesName(name.normalize('NFC')) || spellings.some((spelling) => matchesPath(portable(spelling)));
  };
}

function portable(path: string): string {
  return path.replaceAll(sep, '/').normalize('NFC');
}
