import { existsSync, readFileSync, rmSync } from 'node:fs';
import { TrailError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import { replaceFile } from '../../common/writing.js';

/** A file before and after a change. Null where there is none. */
export interface Rewrite {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
}

export function rewriteOf(path: string, text: string): Rewrite {
  return { path, before: contentOf(path), after: Buffer.from(text) };
}

/** If one fails, those before it are put back. */
export function writeAll([first, ...rest]: Rewrite[]): void {
  if (!first) return;
  if (first.after) replaceFile(first.path, first.after);
  else rmSync(first.path);
  try {
    writeAll(rest);
  } catch (error) {
    writeAll(reversed([first]));
    throw error;
  }
}

export function undoAll(rewrites: Rewrite[]): void {
  const changed = rewrites.find(({ path, after }) => after && !contentOf(path)?.equals(after));
  if (changed) {
    throw new TrailError(
      `${displayPath(changed.path)} has been changed since.`,
      'Nothing was undone. Mend it by hand.',
    );
  }
  writeAll(reversed(rewrites));
}

function reversed(rewrites: Rewrite[]): Rewrite[] {
  return rewrites.toReversed().map(({ path, before, after }) => ({ path, before: after, after: before }));
}

function contentOf(path: string): Buffer | null {
  return existsSync(path) ? readFileSync(path) : null;
}
