import { exclusions } from './exclude.js';
import { gather } from './gather.js';
import { listFolder } from './listing.js';
import type { ReadOptions, Sources } from './types.js';
import { walk } from './walk.js';

/** Reads notes and logs into the conversations that may hold a savepoint. */
export async function readSources(options: ReadOptions): Promise<Sources> {
  const found = walk(options.paths, await exclusions(options), { list: listFolder });
  const { sources } = await gather(found, new Map(), options.onProgress);
  return sources;
}
