import { resolveSettings } from '../../src/config/settings.js';
import { readSnapshot } from '../../src/core/snapshot.js';
import { folderWith } from './files.js';

/** Runs the pipeline over a new folder of files. */
export function loadFiles(files, options) {
  return loadFolder(folderWith(files), options);
}

export function loadFolder(folder, { context = 'excerpt', ...options } = {}) {
  return readSnapshot(resolveSettings({ sources: ['.'], cache: false, ...options }, folder), context);
}

export const headlinesOf = ({ trail }) => trail.savepoints.map(({ headline }) => headline);

export const rulesOf = ({ archive }) => archive.findings.map(({ rule }) => rule);

/** A message's parts as one string, with `[gap]` and `[savepoint]` standing in. */
export function textOf({ parts }) {
  return parts?.map((part) => part.text ?? (part.gap ? '[gap]' : '[savepoint]')).join('') ?? null;
}

/** The texts of the first savepoint's excerpt, or of the one with this headline. */
export function excerptOf({ trail, archive }, headline) {
  const { id } = trail.savepoints.find((savepoint) => !headline || savepoint.headline === headline);
  return archive.excerpts.get(id)?.messages.map(textOf);
}

/** All that could be published, as one string to search. */
export function everythingIn({ trail, archive }) {
  return JSON.stringify([trail.savepoints, [...archive.conversations], [...archive.excerpts]]);
}
