// The files without which a host builds nothing, or builds the wrong site.
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { KEPT_FILE } from '../../archive/suggested.js';
import { CONFIG_FILE, withForwardSlashes } from '../../common/paths.js';
import { absolute } from '../../config/absolute.js';
import { configFilesIn, readConfig } from '../../config/file.js';
import { ADDED_NOTE, COLLECTED_FILE } from '../../config/trail-files.js';
import { STATE_FILE } from '../../store/state.js';
import { allCommittedIn } from './all-committed.js';

export const TARBALL = 'vendor/savepoint-trail.tgz';

/** `init` writes these even when they are empty, so a host that lacks one knows that it was lost on the way. */
export const FILES_FOR_HOST = [COLLECTED_FILE, ADDED_NOTE, STATE_FILE];

/** Without a host, an owner may well mean to keep the whole trail out of git. */
export function hasHost(root: string): boolean {
  return existsSync(join(root, TARBALL));
}

/** Also those that are yet to be written. */
export function filesHostNeeds(root: string): string[] {
  const { customCss = [], publicDir = [] } = readConfig(
    ...configFilesIn(root).filter((path) => path.endsWith(CONFIG_FILE)),
  );
  const attributes = [COLLECTED_FILE, ADDED_NOTE].map((name) => join(dirname(name), '.gitattributes'));
  return [
    ...absolute([CONFIG_FILE, ...FILES_FOR_HOST, KEPT_FILE, ...attributes, customCss, publicDir].flat(), root),
    ...absolute(furtherFilesForHost(root), root),
  ];
}

/** The other committed files that exist and that a host reads, from the trail's folder. */
export function furtherFilesForHost(root: string): string[] {
  return allCommittedIn(root)
    .map((path) => withForwardSlashes(relative(root, path)))
    .filter(
      (name) => name === KEPT_FILE || (name.startsWith(`${dirname(COLLECTED_FILE)}/`) && name !== COLLECTED_FILE),
    );
}
