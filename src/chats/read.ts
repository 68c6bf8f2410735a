import { timed } from '../common/timing.js';
import { recallFiles, recallResult, rememberFiles, rememberResult, tidyCaches } from '../sources/cache.js';
import { exclusions } from '../sources/exclude.js';
import type { Gathered } from '../sources/gather.js';
import { listFolder } from '../sources/listing.js';
import { type Walk, walk } from '../sources/walk.js';
import type { ReadOptions, Sources } from './types.js';

/** Reads notes and logs into the conversations that may hold a savepoint. */
export async function readSources(options: ReadOptions): Promise<Sources> {
  return (await read(options, await findFiles(options))).sources;
}

/**
 * Reads the sources and makes something of them, or gives what was made last time if no file has changed since.
 * @param recipe Everything besides the sources that the result depends on.
 * @param make Its result must survive being JSON.
 */
export async function makeFromSources<Result>(
  options: ReadOptions,
  recipe: unknown,
  make: (sources: Sources) => Promise<Result>,
): Promise<Result> {
  const { paths, cache } = options;
  const found = await findFiles(options);
  const recalled = cache ? recallResult<Result>(paths, recipe, found) : undefined;
  if (recalled !== undefined) return recalled;

  const gathered = await read(options, found);
  const result = await make(gathered.sources);
  if (cache) rememberResult(paths, recipe, gathered, result);
  return result;
}

async function findFiles(options: ReadOptions): Promise<Walk> {
  if (options.cache) tidyCaches(options.paths);
  const excluded = await exclusions(options);
  const list = (folder: string) => listFolder(folder, options.cache);
  return timed('find files', () => walk(options.paths, excluded, { list }));
}

function read({ paths, cache, onProgress }: ReadOptions, found: Walk): Promise<Gathered> {
  return timed('read', async () => {
    // The readers are loaded only when there is something to read.
    const { gather } = await import('../sources/gather.js');
    const memory = cache ? recallFiles(paths) : new Map();
    const gathered = await gather(found, memory, onProgress);
    if (cache && gathered.hasChanged) rememberFiles(paths, memory);
    return gathered;
  });
}
