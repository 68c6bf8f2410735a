import { recallFiles, recallResult, remember, tidyCaches } from './cache.js';
import { exclusions } from './exclude.js';
import { listFolder } from './listing.js';
import type { ReadOptions, Sources } from './types.js';
import { walk } from './walk.js';

/** Reads notes and logs into the conversations that may hold a savepoint. */
export async function readSources(options: ReadOptions): Promise<Sources> {
  const { paths, cache, onProgress } = options;
  if (cache) tidyCaches(paths);
  const found = walk(paths, await exclusions(options), { list: listFolder });
  const recalled = cache && recallResult(paths, found);
  if (recalled) return recalled;

  // The readers are loaded only when there is something to read.
  const { gather } = await import('./gather.js');
  const memory = cache ? recallFiles(paths) : new Map();
  const gathered = await gather(found, memory, onProgress);
  if (cache) remember(paths, memory, gathered);
  return gathered.sources;
}
