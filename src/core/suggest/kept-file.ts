import { join } from 'node:path';
import { planCollect } from '../../archive/collected/collect.js';
import { KEPT_FILE } from '../../archive/types.js';
import type { Snapshot } from '../snapshot.js';
import { asIfTagged, type Candidate } from './suggestions.js';

/**
 * The collected file of kept suggestions, with these added. It holds their masked excerpts, so they outlive their logs
 * and no later run has to look for them.
 */
export async function keptFileWith(candidates: Candidate[], shown: Snapshot): Promise<{ path: string; text: string }> {
  const { sources, settings } = asIfTagged(candidates, shown);
  const path = join(settings.root, KEPT_FILE);
  const context = settings.context === 'none' ? 'none' : 'excerpt';
  const { lines } = await planCollect(sources, { ...settings, context }, path, false);
  return { path, text: `${lines.join('\n')}\n` };
}
