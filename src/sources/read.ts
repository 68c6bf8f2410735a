import { loadCache, saveCache, tidyCaches } from './cache.js';
import { exclusions } from './exclude.js';
import { gather } from './gather.js';
import { listFolder } from './listing.js';
import type { ReadOptions, Sources } from './types.js';
import { walk } from './walk.js';

/** Reads notes and logs into the conversations that may hold a savepoint. */
export async function readSources(options: ReadOptions): Promise<Sources> {
  const { paths, cache, onProgress } = options;
  if (cache) tidyCaches(paths);
  const found = walk(paths, await exclusions(options), { list: listFolder });
  const memory = cache ? loadCache(paths) : new Map();
  const { sources, hasLearnt } = await gather(found, memory, onProgress);
  if (cache && hasLearnt) saveCache(paths, memory);
  return sources;
}
