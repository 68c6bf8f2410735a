import { recallFiles, rememberFiles, tidyCaches } from '../sources/cache.js';
import { exclusions } from '../sources/exclude.js';
import { FolderWatch } from '../sources/folder-watch.js';
import { type Gathered, gather, type Memory } from '../sources/gather.js';
import { walk } from '../sources/walk.js';
import type { ReadOptions, Sources } from './types.js';

/** Long enough for an editor's save or a burst of appends to end, and too short to notice. */
const SETTLE_MS = 75;

/**
 * Reads the sources, and again whenever they change. Readings never overlap, and each reads only the files that
 * changed. One that fails, as when a given folder is deleted, is delivered as a rejected promise.
 */
export async function watchSources(
  options: ReadOptions,
  onChange: (sources: Promise<Sources>) => void,
): Promise<{ initial: Sources; close(): void }> {
  const { paths, cache } = options;
  const excluded = await exclusions(options);
  if (cache) tidyCaches(paths);
  const memory: Memory = cache ? recallFiles(paths) : new Map();
  const updates = coalesced(update);
  const folders = new FolderWatch(paths, updates.request);
  let last: Gathered | Error | undefined;

  function read(onProgress?: ReadOptions['onProgress']): Promise<Gathered> {
    const found = folders.during(() => walk(paths, excluded, folders));
    return gather(found, memory, onProgress, last instanceof Error ? undefined : last);
  }

  async function update(): Promise<void> {
    const before = last;
    try {
      last = await read();
      if (last !== before) deliver(Promise.resolve(last.sources));
    } catch (error) {
      last = error instanceof Error ? error : new Error(String(error));
      if (!(before instanceof Error)) deliver(Promise.reject(last));
    }
  }

  function deliver(sources: Promise<Sources>): void {
    // The listener may look at it late, or never.
    sources.catch(() => {});
    if (!updates.isStopped()) onChange(sources);
  }

  function close(): void {
    updates.stop();
    folders.close();
  }

  try {
    last = await read(options.onProgress);
  } catch (error) {
    close();
    throw error;
  }
  if (cache) rememberFiles(paths, memory);
  updates.start();
  return { initial: last.sources, close };
}

/** Runs `action` soon after it is requested. Requests that come meanwhile are answered together by one more run. */
function coalesced(action: () => Promise<void>) {
  let [isBusy, isRequested, isStopped] = [true, false, false];
  let timer: NodeJS.Timeout | undefined;

  function request(): void {
    isRequested = true;
    if (isBusy || isStopped) return;
    isBusy = true;
    timer = setTimeout(() => {
      isRequested = false;
      action().finally(start);
    }, SETTLE_MS);
  }

  function start(): void {
    isBusy = false;
    if (isRequested) request();
  }

  function stop(): void {
    isStopped = true;
    clearTimeout(timer);
  }

  return { request, start, stop, isStopped: () => isStopped };
}
