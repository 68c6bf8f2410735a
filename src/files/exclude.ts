import { existsSync } from 'node:fs';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import type { Finding } from '../common/finding.js';
import { globMatcher } from './glob.js';
import { NEVER_READ } from './ripgrep.js';
import { sourceFinding } from './rules.js';
import type { FindOptions } from './types.js';

/** The owner's `exclude` globs, and which of them have matched. */
export class Exclusions {
  private readonly rules;

  constructor(private readonly options: FindOptions) {
    this.rules = options.exclude.map((glob) => ({ glob, matches: globMatcher(glob), isUsed: false }));
  }

  /** `source` is the given path from which `path` was reached. */
  covers(path: string, source: string): boolean {
    const { root } = this.options;
    const below = [source, root].flatMap((folder) => pathBelow(folder, path) ?? []);
    // As in .gitignore, a leading slash may stand for the top of a source or of the project.
    const relatives = [basename(source), ...below, ...below.map((rest) => sep + rest)];
    const matching = this.rules.filter(
      ({ glob, matches }) =>
        relatives.some((spelling) => matches(spelling)) ||
        // A bare name must not match a folder above the sources, such as /private on macOS.
        (/^~|[\\/]./.test(glob) && (matches(path) || matches(relative(root, path)))),
    );
    for (const rule of matching) rule.isUsed = true;
    return matching.length > 0;
  }

  /** A misspelt glob publishes what it was meant to keep back. */
  unusedGlobs(): Finding[] {
    const { root, paths } = this.options;
    const namesSomething = (glob: string) =>
      NEVER_READ.some((name) => glob.split(/[\\/]/).includes(name)) ||
      [root, ...(isAbsolute(glob) ? [] : paths)].some((folder) => existsSync(resolve(folder, glob)));
    return this.rules
      .filter(({ glob, isUsed }) => !isUsed && !namesSomething(glob))
      .map(({ glob }) => sourceFinding('unused-exclude', `The exclude "${glob}" matches no file.`));
  }
}

function pathBelow(folder: string, path: string): string | null {
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  return path.startsWith(prefix) ? path.slice(prefix.length) : null;
}
