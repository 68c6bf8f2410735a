import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, TrailError } from '../common/errors.js';
import { displayPath, isInside, realPathOf, withForwardSlashes } from '../common/paths.js';
import type { Settings } from '../config/settings.js';
import type { Draft } from './draft.js';

const NEVER_COPIED = /(^|[\\/])(\.git|\.DS_Store|Thumbs\.db|desktop\.ini)([\\/]|$)/;

/** All of the folder is published, so it must hold no source. */
export function checkPublicDir({ publicDir, paths }: Settings, out: string): void {
  if (!publicDir) return;
  const refuse = (problem: string) =>
    new TrailError(
      `"publicDir" names ${displayPath(publicDir)}, which ${problem}.`,
      'Name a folder that holds only files to publish as they are, such as CNAME.',
    );
  if (!statSync(publicDir, { throwIfNoEntry: false })?.isDirectory()) throw refuse('is not a folder');
  const holds = (path: string) => isInside(realPathOf(path), realPathOf(publicDir));
  const source = paths.find(holds);
  if (source) throw refuse(`is or contains the source ${displayPath(source)}`);
  if (holds(out) || isInside(realPathOf(publicDir), realPathOf(out))) throw refuse('overlaps --out');
}

/** Each file's path in the site, its bytes and its permissions. */
export function* publicFiles(publicDir: string | undefined): Iterable<{ file: string; bytes: Buffer; mode: number }> {
  if (!publicDir) return;
  for (const name of readdirSync(publicDir, { recursive: true, encoding: 'utf8' })) {
    const read = !NEVER_COPIED.test(name) && readIfFile(join(publicDir, name));
    if (read) yield { file: withForwardSlashes(name), ...read };
  }
}

/** Adds the owner's files to a site that has all of its own. */
export function addPublicFiles(publicDir: string, draft: Draft): void {
  for (const { file, bytes, mode } of publicFiles(publicDir)) {
    // The site has an empty one, which people bring along from an earlier site.
    if (draft.has(file) && file !== '.nojekyll') {
      const path = displayPath(join(publicDir, file));
      throw new TrailError(`${path} would replace a file of the site.`, 'Rename or remove it.');
    }
    draft.write(file, bytes, mode);
  }
}

function readIfFile(path: string): { bytes: Buffer; mode: number } | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? { bytes: readFileSync(path), mode: stats.mode } : undefined;
  } catch (error) {
    const code = errorCode(error);
    if (code !== 'ENOENT' && code !== 'EACCES') throw error;
    throw new TrailError(`${displayPath(path)} cannot be read (${code}).`, 'Mend or remove it.');
  }
}
