import { isDeepStrictEqual } from 'node:util';
import { reflogOf } from '../files/git.js';
import type { FoundFiles } from '../files/types.js';
import { watchPaths } from '../files/watch.js';
import { changedFiles } from './known-files.js';
import { read } from './read.js';
import type { ReadOptions, Sources } from './types.js';

/** Long enough for an editor's save or a burst of appends to end, and too short to notice. */
const SETTLE_MS = 75;

/**
 * Reads the sources, and again whenever they change. Readings never overlap, and each reads only the files that
 * changed. One that fails, as when a given folder is deleted, is delivered as a rejected promise.
 */
export async function watchSources<Found extends FoundFiles>(
  options: ReadOptions,
  find: () => Promise<Found>,
  onChange: (sources: Promise<Sources & { found: Found }>) => void,
): Promise<{ initial: Sources & { found: Found }; close(): void }> {
  const updates = coalesced(update);
  const first = await find();
  let found: Found | undefined = first;
  let reading = await read(found, options);
  const reflogs = await Promise.all(found.files.filter(({ isHistory }) => isHistory).map(({ path }) => reflogOf(path)));
  const stopWatching = watchPaths([...options.paths, ...reflogs.flat()], updates.request);

  async function update(): Promise<void> {
    const before = found;
    try {
      found = await find();
      const { sources: earlier, files } = reading;
      if (before && isSameList(before, found) && changedFiles(found.files, files).length === 0) return;
      reading = await read(found, { ...options, onProgress: () => {} }, files);
      if (before && isSameList(before, found) && isDeepStrictEqual(earlier, reading.sources)) return;
      deliver(Promise.resolve({ ...reading.sources, found }));
    } catch (error) {
      found = undefined;
      if (before) deliver(Promise.reject(error));
    }
  }

  function deliver(sources: Promise<Sources & { found: Found }>): void {
    // The listener may look at it late, or never.
    sources.catch(() => {});
    if (!updates.isStopped()) onChange(sources);
  }

  function close(): void {
    updates.stop();
    stopWatching();
  }

  updates.start();
  return { initial: { ...reading.sources, found: first }, close };
}

function isSameList(before: FoundFiles, now: FoundFiles): boolean {
  return before.files.length === now.files.length && isDeepStrictEqual({ ...before, files: [] }, { ...now, files: [] });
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
