import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { OUTPUT_MARKER, withForwardSlashes } from '../common/paths.js';

/** The marker of a site's folder also lists what the build wrote. */
export const MANIFEST = OUTPUT_MARKER;

const FILE_MANAGER_LITTER = /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/;

export function manifestOf(files: Iterable<string>): string {
  const listed = [...files].filter((file) => file !== MANIFEST);
  return `${listed.sort().join('\n')}\n`;
}

export function readManifest(folder: string): string[] {
  const path = join(folder, MANIFEST);
  return existsSync(path) ? readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean) : [];
}

/** A file in the folder that no build wrote. */
export function firstForeignFile(folder: string): string | undefined {
  const ours = new Set([MANIFEST, ...readManifest(folder)].map((file) => file.normalize('NFC')));
  // Without a manifest this may be anyone's huge folder, so it is not walked.
  const files = existsSync(join(folder, MANIFEST)) ? filesIn(folder) : readdirSync(folder);
  return files.find((file) => !ours.has(file.normalize('NFC')) && !FILE_MANAGER_LITTER.test(file));
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => withForwardSlashes(relative(folder, join(entry.parentPath, entry.name))))
    .sort();
}
