import { homedir } from 'node:os';
import { digest } from '../common/digest.js';
import { timed } from '../common/timing.js';
import { fingerprintOf, recall, remember, tidyCache } from '../files/cache.js';
import { searchFiles } from '../files/candidates.js';
import { findFiles } from '../files/find.js';
import type { FoundFiles } from '../files/types.js';
import {
  changedFiles,
  type KnownFiles as Knowledge,
  recallFiles as recallKnowledge,
  rememberFiles as rememberKnowledge,
} from './known-files.js';
import type { SourcesRead as Reading } from './read-found.js';
import type { ReadOptions, Sources } from './types.js';

/**
 * Reads the files that were found and makes something of them, or gives what was made last time if no file has changed since.
 * @param recipe Everything besides the sources that the result depends on.
 * @param make Its result must be plain data.
 */
export async function makeFromSources<Result>(
  found: FoundFiles,
  options: ReadOptions,
  recipe: unknown,
  make: (sources: Sources) => Promise<Result>,
): Promise<Result> {
  const name = [options.paths, options.records, recipe, homedir()];
  const ofFiles = options.cache ? fingerprintOf(found.files) : null;
  const fingerprint =
    ofFiles &&
    ofFiles + digest(JSON.stringify({ ...found, files: found.files.flatMap(({ content }) => content ?? []) }));
  const recalled = fingerprint ? recall<Result>(name, fingerprint) : undefined;
  if (recalled !== undefined) return recalled;

  // The logs behind the sources are let go before the result is made.
  const { sources, isComplete, ...dependencies } = await read(found, options).then(({ knowledge: _, ...rest }) => rest);
  const result = await make(sources);
  if (isComplete) remember(name, fingerprint, dependencies, result);
  return result;
}

export function find(options: ReadOptions): Promise<FoundFiles> {
  return timed('find files', () => {
    const found = findFiles(options);
    if (options.cache) tidyCache();
    return found;
  });
}

/** Searches and reads the files that have changed since an earlier reading, which by default is the cache's. */
export function read(found: FoundFiles, options: ReadOptions, earlier?: Knowledge): Promise<Reading> {
  return timed('read', async () => {
    const knowledge = earlier ?? recallKnowledge(found.files, options);
    const changed = changedFiles(found.files, knowledge);
    const search = searchFiles(changed, options.records);
    // The readers load while the search runs, and not at all when the cache has the whole result.
    const { readFound } = await import('./read-found.js');
    const reading = await readFound(found, search, options, new Map(knowledge.known));
    rememberKnowledge(found.files, changed, reading.knowledge.known, options);
    return reading;
  });
}
