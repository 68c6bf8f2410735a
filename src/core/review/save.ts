import { join } from 'node:path';
import { KEPT_FILE } from '../../archive/types.js';
import { counted, shortened } from '../../common/wording.js';
import { withLock } from '../../common/writing.js';
import type { Config } from '../../config/schema.js';
import { type Entry, entriesOf } from '../../store/entries.js';
import { readState, remember } from '../../store/state.js';
import { LINK_LABELS } from '../../trail/labels.js';
import type { Savepoint } from '../../trail/types.js';
import { findSavepoint, fittingSavepoints } from '../find-savepoint.js';
import type { Snapshot } from '../snapshot.js';
import { fingerprintOf } from '../suggest/dismissed.js';
import { keptFileWith } from '../suggest/kept-file.js';
import type { Suggestion } from '../suggest/suggestions.js';
import { type Change, changedKeys } from './changes.js';
import { checkLink } from './check-link.js';
import { configRewrites } from './config-files.js';
import { type Rewrite, rewriteOf, writeAll } from './rewrites.js';

/** Where a change's ids are looked up. */
export interface Known {
  owners(): Promise<Snapshot>;
  /** What is published now. */
  shown(): Promise<Snapshot>;
  suggestions(): Promise<Suggestion[]>;
}

export interface SavedChange {
  savepoints: Savepoint[];
  /** Such as `Hid “Use SQLite.”` */
  description: string;
  rewrites: Rewrite[];
}

/** Writes a change to the configuration, and any kept suggestion to its file: all of it or none. */
export async function saveChange(change: Change, known: Known): Promise<SavedChange> {
  const owners = await known.owners();
  const { trail, settings } = owners;
  const isUnknown = (id: string) => fittingSavepoints(trail.savepoints, id).length === 0;
  const maySuggest = ['keep', 'hide', 'dismiss'].includes(change.action);
  // Looking for suggestions opens every file, which a mistyped name is not worth.
  const needsSearch = maySuggest && change.ids.some((id) => /^(?:undated)?[\da-f-]+$/i.test(id) && isUnknown(id));
  const suggestions = needsSearch ? await known.suggestions() : [];
  const suggested = suggestions.map(({ savepoint }) => savepoint);
  const savepoints = change.ids.map((id) => findSavepoint(isUnknown(id) ? suggested : trail.savepoints, id));
  const chosen = suggestions.filter(({ savepoint }) => savepoints.includes(savepoint)).map((one) => one.candidate);

  const [first, second] = savepoints;
  if (change.action === 'link' && first && second) checkLink(first, second, change.type, trail);

  function keysFor(config: Config): Config {
    if (change.action !== 'hide' || chosen.length === 0) return changedKeys(change, savepoints, config, owners);
    // No savepoint has a suggestion's id, so `hide` would warn of it for ever.
    const keysOf = (action: 'hide' | 'dismiss', areSuggested: boolean) =>
      changedKeys(
        { ...change, action },
        savepoints.filter((one) => suggested.includes(one) === areSuggested),
        config,
        owners,
      );
    return { ...keysOf('hide', false), ...keysOf('dismiss', true) };
  }

  const isKept = change.action === 'keep';
  // Reading what is published notes which tags have been withdrawn.
  const shown = isKept ? await known.shown() : owners;
  return withLock(settings.configPath, async () => {
    const kept =
      isKept && chosen.length > 0
        ? await rewriteOf(join(settings.root, KEPT_FILE), () => keptFileWith(chosen, shown))
        : [];
    const rewrites = [...kept, ...(await configRewrites(change, keysFor, settings))];
    const hidesTalk = change.action === 'hide' && { hidesTalk: true as const };
    remember(
      settings.root,
      isKept
        ? restoredAmong(savepoints, settings.root)
        : chosen.map((one) => ({ ...fingerprintOf(one), ...hidesTalk })),
    );
    writeAll(rewrites);
    return { savepoints, description: describe(change, savepoints, chosen.length > 0), rewrites };
  });
}

function restoredAmong(savepoints: Savepoint[], root: string): Entry[] {
  const withdrawn = new Set(entriesOf(readState(root), 'copy').flatMap(({ id, is }) => (is === 'withdrawn' ? id : [])));
  return savepoints.filter(({ id }) => withdrawn.has(id)).map(({ id }) => ({ type: 'restored', id }));
}

function describe(change: Change, savepoints: Savepoint[], areSuggested: boolean): string {
  const [first, second] = savepoints.map(({ headline }) => `“${shortened(headline, 60)}”`);
  const subject = savepoints.length === 1 ? first : counted(savepoints.length, 'savepoint');
  switch (change.action) {
    case 'hide':
      return `${areSuggested ? 'Dismissed' : 'Hid'} ${subject}`;
    case 'dismiss':
      return `Dismissed ${subject}`;
    case 'keep':
      return `Kept ${subject}`;
    case 'edit':
      // The old headline is to appear nowhere.
      return `Edited the ${Object.keys(change.fields).join(' and ')} of ${change.fields.headline ? savepoints[0]?.id : subject}`;
    case 'file':
      return `Filed ${subject} under ${change.project}`;
    case 'link':
      if (change.type === 'none') return `Rejected the link from ${first} to ${second}`;
      return `Stated that ${first} ${LINK_LABELS[change.type].stated.toLowerCase()} ${second}`;
    case 'unthread':
      return `Took ${subject} out of its thread`;
    case 'rethread':
      return `Let ${subject} join a thread again`;
  }
}
