import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, TrailError } from '../common/errors.js';
import { displayPath, isInside, realPathOf } from '../common/paths.js';
import type { Settings } from '../config/settings.js';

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

/** Adds the owner's files to a site that has all of its own. */
export function copyPublicFiles(publicDir: string, site: string): void {
  for (const name of readdirSync(publicDir, { recursive: true, encoding: 'utf8' })) {
    const [from, to] = [join(publicDir, name), join(site, name)];
    if (NEVER_COPIED.test(name)) continue;
    try {
      if (!statSync(from).isFile()) continue;
      // The site has an empty one, which people bring along from an earlier site.
      if (existsSync(to) && name !== '.nojekyll') {
        throw new TrailError(`${displayPath(from)} would replace a file of the site.`, 'Rename or remove it.');
      }
      mkdirSync(dirname(to), { recursive: true });
      copyFileSync(from, to);
    } catch (error) {
      const code = errorCode(error);
      if (code !== 'ENOENT' && code !== 'EACCES') throw error;
      throw new TrailError(`${displayPath(from)} cannot be read (${code}).`, 'Mend or remove it.');
    }
  }
}
