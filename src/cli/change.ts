import { readSources } from '../chats/read.js';
import { once } from '../common/once.js';
import { displayPath } from '../common/paths.js';
import type { Change } from '../core/review/changes.js';
import { ownersSnapshot } from '../core/review/owner.js';
import { saveChange } from '../core/review/save.js';
import { snapshotFrom } from '../core/snapshot.js';
import { findCandidates, suggestionsAmong } from '../core/suggest/suggestions.js';
import { type SharedFlags, settingsFrom } from './options.js';
import { log, print } from './terminal.js';

/** What `hide`, `keep`, `edit` and `link` share: it writes the configuration, and prints the whole ids. */
export async function runChange(change: Change, paths: string[], flags: SharedFlags): Promise<void> {
  const readSettings = () => ({ ...settingsFrom(paths, flags), threads: false });
  const settings = readSettings();
  const sources = await readSources(settings);
  const shown = once(() => snapshotFrom(sources, settings, 'none'));
  const { savepoints, description, rewrites } = await saveChange(change, {
    shown,
    owners: () => ownersSnapshot(sources, settings, 'none'),
    // An id that is given by hand may be that of a dismissed one.
    suggestions: async () => (await suggestionsAmong(await findCandidates(settings), await shown(), [])).list,
  });
  print(savepoints.map(({ id }) => id).join(' '));
  const files = rewrites.map(({ path }) => displayPath(path)).join(' and ');
  log(description, `Saved in ${files}. A site shows it after the next build.`);
  if (rewrites.some(({ path, before }) => path === settings.configPath && !before)) {
    log('That configuration is new. It applies only to commands that you run in its folder, or name it with --config.');
  }

  if ((change.action === 'hide' || change.action === 'edit') && sources.collectedFiles.length > 0) {
    log('If it was collected, or kept as a suggestion, run "savepoint-trail collect" to change that file too.');
  }
  if (change.action !== 'keep') return;
  if (rewrites.length > 1)
    return log('The first of those files holds the talk around it. Read it before you commit it.');
  const { trail } = await snapshotFrom(sources, readSettings(), 'none');
  if (savepoints.some(({ id }) => !trail.byId.has(id)))
    log('It is still left out, because of its project or its date.');
}
