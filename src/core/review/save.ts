import { TrailError } from '../../common/errors.js';
import { counted, shortened } from '../../common/wording.js';
import { withLock } from '../../common/writing.js';
import type { Config } from '../../config/schema.js';
import { type Entry, entriesOf } from '../../store/entries.js';
import { readState, remember } from '../../store/state.js';
import { LINK_LABELS } from '../../trail/labels.js';
import type { Savepoint } from '../../trail/types.js';
import { findSavepoint, fittingSavepoints } from '../find-savepoint.js';
import type { Snapshot } from '../snapshot.js';
import type { Suggestion } from '../suggest/types.js';
import { type Change, changedKeys } from './changes.js';
import { checkLink } from './check-link.js';
import { configRewrites } from './config-files.js';
import { type Rewrite, writeAll } from './rewrites.js';
import { settleSuggestions } from './settle-suggestions.js';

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
  /** It names suggestions alone. */
  isOfSuggestions: boolean;
}

/** Writes a change to the configuration, and any kept suggestion to its file: all of it or none. */
export async function saveChange(change: Change, known: Known): Promise<SavedChange> {
  const owners = await known.owners();
  const { trail, settings } = owners;
  const isUnknown = (id: string) => fittingSavepoints(trail.savepoints, id).length === 0;
  const maySuggest = ['keep', 'hide', 'dismiss', 'edit'].includes(change.action);
  // Looking for suggestions opens every file, which a mistyped name is not worth.
  const needsSearch = maySuggest && change.ids.some((id) => /^(?:undated)?[\da-f-]+$/i.test(id) && isUnknown(id));
  const suggestions = needsSearch ? await known.suggestions() : [];
  const suggested = suggestions.map(({ savepoint }) => savepoint);
  const elsewhere = change.ids.find((id) => isUnknown(id) && settings.hide.some((name) => name.includes(id)));
  if (elsewhere) {
    throw new TrailError(
      `${elsewhere} is hidden, and its words are not among these sources or in this machine's store.`,
      'Name its source, run this on the machine that hid it, or take the collected file from git history.',
    );
  }
  const savepoints = change.ids.map((id) => findSavepoint(isUnknown(id) ? suggested : trail.savepoints, id));
  const chosen = suggestions.filter(({ savepoint }) => savepoints.includes(savepoint));

  const [first, second] = savepoints;
  if (change.action === 'link' && first && second) checkLink(first, second, change.type, trail);
  const ofTrail = savepoints.filter((one) => !suggested.includes(one));

  // Reading what is published notes which tags have been withdrawn.
  const shown = change.action === 'keep' ? await known.shown() : owners;
  return withLock(settings.configPath, async () => {
    const settled = await settleSuggestions(change, chosen, shown);
    const steps = [...(ofTrail.length > 0 ? [{ change, savepoints: ofTrail }] : []), ...settled.steps];
    const keysFor = (config: Config) => {
      const keys: Config = {};
      for (const step of steps)
        Object.assign(keys, changedKeys(step.change, step.savepoints, { ...config, ...keys }, owners));
      return keys;
    };
    const rewrites = [
      ...settled.rewrites,
      ...(steps.length > 0 ? await configRewrites(change, keysFor, settings) : []),
    ];
    remember(settings.root, [
      ...settled.entries,
      ...(change.action === 'keep' ? restoredAmong(ofTrail, settings.root) : []),
    ]);
    writeAll(rewrites);
    return {
      savepoints,
      description: describe(change, savepoints, chosen.length > 0),
      rewrites,
      isOfSuggestions: ofTrail.length === 0,
    };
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
