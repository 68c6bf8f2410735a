import { counted, shortened } from '../../common/wording.js';
import { withLock } from '../../common/writing.js';
import { rewriteConfig } from '../../config/rewrite.js';
import type { Config } from '../../config/schema.js';
import { LINK_LABELS } from '../../trail/labels.js';
import type { Savepoint } from '../../trail/types.js';
import { findSavepoint, fittingSavepoints } from '../find-savepoint.js';
import type { Snapshot } from '../snapshot.js';
import { keptFileWith } from '../suggest/kept-file.js';
import type { Suggestion } from '../suggest/suggestions.js';
import { type Change, changedKeys } from './changes.js';
import { checkLink } from './check-link.js';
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
  const { trail, settings } = await known.owners();
  const isUnknown = (id: string) => fittingSavepoints(trail.savepoints, id).length === 0;
  const maySuggest = change.action === 'keep' || change.action === 'hide';
  // Looking for suggestions opens every file, which a mistyped name is not worth.
  const needsSearch = maySuggest && change.ids.some((id) => /^(?:undated)?[\da-f-]+$/i.test(id) && isUnknown(id));
  const suggestions = needsSearch ? await known.suggestions() : [];
  const suggested = suggestions.map(({ savepoint }) => savepoint);
  const savepoints = change.ids.map((id) => findSavepoint(isUnknown(id) ? suggested : trail.savepoints, id));
  const chosen = suggestions.filter(({ savepoint }) => savepoints.includes(savepoint)).map((one) => one.candidate);

  const [first, second] = savepoints;
  if (change.action === 'link' && first && second) checkLink(first, second, change.type, trail);

  function keysFor(config: Config): Config {
    if (change.action !== 'hide' || chosen.length === 0) return changedKeys(change, savepoints, config, trail);
    // No savepoint has a suggestion's id, so `hide` would warn of it for ever.
    const tagged = savepoints.filter((savepoint) => !suggested.includes(savepoint));
    const dismissed = [...new Set([...(config.dismissed ?? []), ...chosen.map(({ id }) => id)])];
    return { ...changedKeys(change, tagged, config, trail), dismissed };
  }

  return withLock(settings.configPath, async () => {
    const { configPath } = settings;
    const isKept = change.action === 'keep' && chosen.length > 0;
    const kept = isKept ? await keptFileWith(chosen, await known.shown()) : undefined;
    const config = rewriteOf(configPath, rewriteConfig(configPath, keysFor));
    const rewrites = kept ? [rewriteOf(kept.path, kept.text), config] : [config];
    writeAll(rewrites);
    return { savepoints, description: describe(change, savepoints, chosen.length > 0), rewrites };
  });
}

function describe(change: Change, savepoints: Savepoint[], areSuggested: boolean): string {
  const [first, second] = savepoints.map(({ headline }) => `“${shortened(headline, 60)}”`);
  const subject = savepoints.length === 1 ? first : counted(savepoints.length, 'savepoint');
  switch (change.action) {
    case 'hide':
      return `${areSuggested ? 'Dismissed' : 'Hid'} ${subject}`;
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
