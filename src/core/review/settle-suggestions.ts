// A suggestion is not part of the trail, so keeping, dismissing or editing one is more than a key of the configuration.
import { join } from 'node:path';
import { KEPT_FILE } from '../../archive/types.js';
import type { Entry } from '../../store/entries.js';
import { wordingsFileWith } from '../../store/wordings.js';
import type { Savepoint } from '../../trail/types.js';
import type { Snapshot } from '../snapshot.js';
import { withFields } from '../suggest/candidates.js';
import { fingerprintOf } from '../suggest/dismissed.js';
import { keptFileWith } from '../suggest/kept-file.js';
import type { Suggestion } from '../suggest/types.js';
import { type Change, checkEditable } from './changes.js';
import { type Rewrite, rewriteOf } from './rewrites.js';

export interface Settled {
  /** The changes of the configuration, in order. */
  steps: { change: Change; savepoints: Savepoint[] }[];
  /** Of other files. */
  rewrites: Rewrite[];
  entries: Entry[];
}

const NOTHING: Settled = { steps: [], rewrites: [], entries: [] };

export async function settleSuggestions(change: Change, chosen: Suggestion[], shown: Snapshot): Promise<Settled> {
  if (chosen.length === 0) return NOTHING;
  if (change.action === 'keep') return keep(chosen, shown);
  if (change.action === 'edit') return reword(chosen, change.fields, shown.settings.root);
  // No savepoint has a suggestion's id, so `hide` would warn of it for ever.
  const hidesTalk = change.action === 'hide' && { hidesTalk: true as const };
  const entries = chosen.map(({ candidate }) => ({ ...fingerprintOf(candidate), ...hidesTalk }));
  return { ...NOTHING, steps: [stepFor('dismiss', chosen)], entries };
}

async function keep(chosen: Suggestion[], shown: Snapshot): Promise<Settled> {
  const edits = chosen.flatMap(({ candidate: { explains = '' }, savepoint: { context } }): Settled['steps'] => {
    const target = shown.trail.byId.get(explains);
    return target && context
      ? [{ change: { action: 'edit', ids: [explains], fields: { context } }, savepoints: [target] }]
      : [];
  });
  const added = chosen.filter(({ candidate }) => !candidate.explains);
  if (added.length === 0) return { ...NOTHING, steps: edits };
  const candidates = added.map(({ candidate }) => candidate);
  const rewrites = await rewriteOf(join(shown.settings.root, KEPT_FILE), () => keptFileWith(candidates, shown));
  return { ...NOTHING, steps: [stepFor('keep', added), ...edits], rewrites };
}

async function reword(chosen: Suggestion[], fields: Record<string, string>, root: string): Promise<Settled> {
  checkEditable(fields);
  const filled = Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim()));
  // This throws for words that make no tag, such as a date that cannot be read.
  for (const { candidate } of chosen) withFields(candidate, filled);
  const { path, text } = wordingsFileWith(
    root,
    chosen.map(({ candidate }) => candidate.id),
    fields,
  );
  return { ...NOTHING, rewrites: await rewriteOf(path, () => text) };
}

function stepFor(action: 'keep' | 'dismiss', chosen: Suggestion[]): Settled['steps'][number] {
  const savepoints = chosen.map(({ savepoint }) => savepoint);
  return { change: { action, ids: savepoints.map(({ id }) => id) }, savepoints };
}
