import { timed } from '../common/timing.js';
import { tidyCache } from '../files/cache.js';
import { searchFiles } from '../files/candidates.js';
import { findFiles } from '../files/find.js';
import type { FoundFiles } from '../files/types.js';
import { changedFiles, type KnownFiles, recallFiles, rememberFiles } from './known-files.js';
import type { SourcesRead } from './read-found.js';
import type { ReadOptions } from './types.js';

export function find(options: ReadOptions): Promise<FoundFiles> {
  return timed('find files', async () => {
    const found = await findFiles(options);
    if (options.cache) await tidyCache(found.excluded);
    return found;
  });
}

/** Searches and reads the files that have changed since an earlier reading, which by default is the cache's. */
export function read(found: FoundFiles, options: ReadOptions, earlier?: KnownFiles): Promise<SourcesRead> {
  return timed('read', async () => {
    const before = earlier ?? recallFiles(found.files, options);
    const changed = changedFiles(found.files, before);
    // The readers load while the search runs, and not at all when the cache has the whole result.
    const [search, { readFound }] = await Promise.all([
      searchFiles(changed, found, options.records),
      import('./read-found.js'),
    ]);
    const reading = await readFound(found, search, options, new Map(before.known));
    rememberFiles(found.files, changed, reading.files.known, options);
    return reading;
  });
}
