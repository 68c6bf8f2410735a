import { loadCache, saveCache, tidyCaches } from './cache.js';
import { exclusions } from './exclude.js';
import { FolderWatch } from './folder-watch.js';
import { gather } from './gather.js';
import type { Memory } from './memory.js';
import type { ReadOptions, Sources } from './types.js';
import { walk } from './walk.js';

/** Long enough for an editor's save or a burst of appends to end, and too short to notice. */
const SETTLE_MS = 75;

/**
 * Reads the sources, and again whenever they change. Readings never overlap, and each reads only the files that
 * changed. A reading that fails, as when a given folder is deleted, is delivered as a rejected promise.
 */
export async function watchSources(
  options: ReadOptions,
  onChange: (sources: Promise<Sources>) => void,
): Promise<{ initial: Sources; close(): void }> {
  const { paths, cache } = options;
  const isExcluded = await exclusions(options);
  if (cache) tidyCaches(paths);
  const memory: Memory = cache ? loadCache(paths) : new Map();
  const folders = new FolderWatch(paths, schedule);
  let timer: NodeJS.Timeout | undefined;
  let state: 'reading' | 'outdated' | 'idle' | 'closed' = 'reading';
  let lastSeen = '';
  let isUnsaved = false;

  async function read(onProgress?: ReadOptions['onProgress']) {
    const found = folders.during(() => walk(paths, isExcluded, folders));
    const { sources, hasLearnt } = await gather(found, memory, onProgress);
    const seen = JSON.stringify(found.findings);
    const isNews = hasLearnt || seen !== lastSeen;
    lastSeen = seen;
    isUnsaved ||= cache && hasLearnt;
    return { sources, isNews };
  }

  function save(): void {
    if (isUnsaved) saveCache(paths, memory);
    isUnsaved = false;
  }

  function schedule(): void {
    if (state === 'reading') state = 'outdated';
    if (state === 'idle') timer ??= setTimeout(update, SETTLE_MS);
  }

  function rest(): void {
    if (state === 'closed') return;
    const isOutdated = state === 'outdated';
    state = 'idle';
    if (isOutdated) schedule();
  }

  async function update(): Promise<void> {
    [timer, state] = [undefined, 'reading'];
    try {
      const { sources, isNews } = await read();
      if (isNews) deliver(Promise.resolve(sources));
    } catch (error) {
      if (String(error) !== lastSeen) deliver(Promise.reject(error));
      lastSeen = String(error);
    }
    rest();
  }

  function deliver(sources: Promise<Sources>): void {
    // The listener may look at it late, or never.
    sources.catch(() => {});
    if (state !== 'closed') onChange(sources);
  }

  function close(): void {
    state = 'closed';
    clearTimeout(timer);
    folders.close();
    save();
  }

  try {
    const { sources: initial } = await read(options.onProgress);
    save();
    rest();
    return { initial, close };
  } catch (error) {
    close();
    throw error;
  }
}
