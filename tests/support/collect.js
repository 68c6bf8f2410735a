import { join } from 'node:path';
import { planCollect } from '../../src/archive/collected/collect.js';
import { updateCollected } from '../../src/archive/collected/store.js';
import { readSources } from '../../src/chats/read.js';
import { resolveSettings } from '../../src/config/settings.js';

export const COLLECTED = 'kept/collected.jsonl';

/** Collects as the command does, into a file in the folder, and gives the plan that was carried out. */
export async function collectInto(folder, { prune = false, ...options }) {
  const settings = resolveSettings({ cache: false, context: 'excerpt', ...options }, folder);
  const sources = await readSources(settings);
  const into = join(folder, COLLECTED);
  return updateCollected(into, () => planCollect(sources, settings, into, prune));
}
