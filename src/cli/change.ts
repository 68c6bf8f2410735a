import { readSources } from '../chats/read.js';
import { displayPath } from '../common/paths.js';
import type { Change } from '../core/review/changes.js';
import { ownersSnapshot } from '../core/review/owner.js';
import { saveChange } from '../core/review/save.js';
import { snapshotFrom } from '../core/snapshot.js';
import { type SharedFlags, settingsFrom } from './options.js';
import { log, print } from './terminal.js';

/** What `hide`, `keep`, `edit` and `link` share: it writes the configuration, and prints the whole ids. */
export async function runChange(change: Change, paths: string[], flags: SharedFlags): Promise<void> {
  const settings = settingsFrom(paths, flags);
  const sources = await readSources(settings);
  const { savepoints, description } = await saveChange(change, await ownersSnapshot(sources, settings, 'none'));
  print(savepoints.map(({ id }) => id).join(' '));
  log(description, `Saved in ${displayPath(settings.configPath)}. A site shows it after the next build.`);

  if (change.action === 'hide' && sources.collectedFiles.length > 0) {
    log('Run "savepoint-trail collect" to take it out of the collected file too.');
  }
  if (change.action !== 'keep') return;
  const { trail } = await snapshotFrom(sources, { ...settingsFrom(paths, flags), threads: false }, 'none');
  if (savepoints.some(({ id }) => !trail.byId.has(id)))
    log('It is still left out, because of its project or its date.');
}
