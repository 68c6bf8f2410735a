import { existsSync } from 'node:fs';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { isInside, realPathOf } from '../common/paths.js';
import { globMatcher } from './glob.js';
import { NEVER_READ } from './ripgrep.js';
import type { FindOptions } from './types.js';

/** The `exclude` globs of every configuration that binds, and which of them have matched. */
export class Exclusions {
  readonly #paths: string[];
  readonly #rules;

  constructor(options: FindOptions) {
    this.#paths = options.paths;
    this.#rules = [options, ...(options.others ?? [])].flatMap(({ exclude, root, globBases = [], scope }) => {
      const bases = [...new Set([root, ...globBases].flatMap((folder) => [folder, realPathOf(folder)]))];
      return exclude.map((glob) => ({ glob, root, bases, scope, matches: globMatcher(glob), isUsed: false }));
    });
  }

  /** `source` is the given path from which `path` was reached. */
  covers(path: string, source: string): boolean {
    const matching = this.#rules.filter(({ glob, root, bases, scope, matches }) => {
      if (scope && !isInside(path, scope)) return false;
      const below = [source, ...bases].flatMap((folder) => pathBelow(folder, path) ?? []);
      // As in .gitignore, a leading slash may stand for the top of a source or of the project.
      const relatives = [basename(source), ...below, ...below.map((rest) => sep + rest)];
      // A bare name must not match a folder above the sources, such as /private on macOS.
      const isPath = /^~|[\\/]./.test(glob);
      return relatives.some(matches) || (isPath && (matches(path) || matches(relative(root, path))));
    });
    for (const rule of matching) rule.isUsed = true;
    return matching.length > 0;
  }

  /** Those that have matched, or that name something which exists and is not among the sources. */
  usedGlobs(): string[] {
    const namesSomething = (glob: string, root: string) =>
      NEVER_READ.some((name) => glob.split(/[\\/]/).includes(name)) ||
      [root, ...(isAbsolute(glob) ? [] : this.#paths)].some((folder) => existsSync(resolve(folder, glob)));
    return this.#rules.filter(({ glob, root, isUsed }) => isUsed || namesSomething(glob, root)).map(({ glob }) => glob);
  }
}

function pathBelow(folder: string, path: string): string | null {
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  return path.startsWith(prefix) ? path.slice(prefix.length) : null;
}
