import { rmSync } from 'node:fs';
import { TrailError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import { contentOf, replaceFile } from '../../common/writing.js';

/** A file before and after a change. Null where there is none. */
export interface Rewrite {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
}

/** @param textOf Gives undefined when the file may stay as it is. */
export async function rewriteOf(
  path: string,
  textOf: () => string | undefined | Promise<string | undefined>,
): Promise<Rewrite[]> {
  const before = contentOf(path);
  const text = await textOf();
  return text === undefined ? [] : [{ path, before, after: Buffer.from(text) }];
}

/** If one fails, those before it are put back. */
export function writeAll([first, ...rest]: Rewrite[]): void {
  if (!first) return;
  if (!first.after) rmSync(first.path);
  else if (!replaceFile(first.path, first.after, first.before)) {
    throw new TrailError(
      `${displayPath(first.path)} was changed by another program meanwhile.`,
      'Nothing was saved. Try again.',
    );
  }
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
