import { join } from 'node:path';
import { readCollected } from '../../archive/collected/read.js';
import { KEPT_FILE } from '../../archive/suggested.js';
import { mergeByUnion } from '../committed/git-attributes.js';
import { planFor } from '../committed/update.js';
import { learn } from '../learn.js';
import { checkRulesHold } from '../publishing/guard.js';
import type { Snapshot } from '../snapshot.js';
import { inTrail } from '../sources.js';
import { asIfTagged } from './as-if-tagged.js';
import type { Candidate } from './types.js';

/**
 * The collected file of kept suggestions, with these added, so that they outlive their logs and no later run has to look
 * for them. Their excerpts wait in the store unless the owner has chosen to publish talk.
 */
export async function keptFileWith(candidates: Candidate[], shown: Snapshot): Promise<string | undefined> {
  const ids = candidates.map(({ id }) => id);
  const dismissed = shown.settings.dismissed.filter((name) => !ids.some((id) => id.includes(name)));
  const { sources, settings } = asIfTagged(candidates, { ...shown, settings: { ...shown.settings, dismissed } });
  checkRulesHold(inTrail(sources, sources.found, settings).findings);

  const path = join(settings.root, KEPT_FILE);
  const { content, originals, learnt } = await planFor(
    sources,
    { ...settings, edits: shown.settings.edits },
    'excerpt',
    {
      into: path,
      adds: true,
      holdsTextBack: (settings.context ?? 'none') === 'none',
    },
  );
  originals.save();
  learn(
    settings,
    learnt.filter(({ type }) => type === 'source'),
  );
  mergeByUnion(settings.root, KEPT_FILE);
  return content;
}

export function holdsTalkOf(id: string | undefined, root: string): boolean {
  const kept = readCollected(join(root, KEPT_FILE)).savepoints.find(({ savepoint }) => savepoint.id === id);
  return kept?.savepoint.tellings.some(({ context }) => context !== 'none') ?? false;
}
