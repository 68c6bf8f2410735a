import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Archive } from '../archive/types.js';
import { TrailError } from '../common/errors.js';
import { packageRoot } from '../common/paths.js';
import type { OnProgress } from '../common/progress.js';
import type { Settings } from '../config/settings.js';
import { createSnapshot, type Snapshot } from '../core/snapshot.js';
import type { SearchIndex } from '../search/index-files.js';
import type { PagefindPage } from '../search/pagefind/files.js';
import type { Trail } from '../trail/types.js';
import type { LastBuild } from './last-build.js';
import { type BuiltIndex, searchIndexOf } from './search-index.js';

const WORKER = join(packageRoot, 'lib/src/build/background-worker.js');

export type WorkerMessage =
  | { progress: Parameters<OnProgress> }
  | { archive: Archive; trail: Trail }
  | { checksum: string }
  | { page: PagefindPage }
  | { index: SearchIndex }
  | { failure: { problem: string; fix: string } };

export interface Background {
  snapshot: Promise<Snapshot>;
  /** The snapshot's, if the cache is on. Taking it needs much memory, which the worker gives back. */
  checksum: Promise<string>;
  /**
   * Starts Pagefind on the records that the worker prepares. It runs from the caller's thread, so that the worker has
   * given its memory back when Pagefind needs the most.
   */
  index(last?: LastBuild): Promise<BuiltIndex>;
  stop(): Promise<void>;
}

export interface IndexRequest {
  /** What ends a page's URL. */
  slash: string;
  /** False leaves the model out, even if the settings name one. */
  withMeaning: boolean;
}

/** Reads and links the sources on a thread of their own, which goes on to prepare the index while pages are made. */
export function startInBackground(settings: Settings, request: IndexRequest): Background {
  const { onProgress, ...plainSettings } = settings;
  const worker = new Worker(WORKER, { workerData: { settings: plainSettings, ...request }, execArgv: [] });
  worker.on('message', (message: WorkerMessage) => 'progress' in message && onProgress?.(...message.progress));

  function awaited<Result>(pick: (message: WorkerMessage) => Result | false): Promise<Result> {
    const promise = new Promise<Result>((resolve, reject) => {
      worker.once('error', reject).on('message', (message: WorkerMessage) => {
        if ('failure' in message) return reject(new TrailError(message.failure.problem, message.failure.fix));
        const result = pick(message);
        if (result) resolve(result);
      });
    });
    return awaitedLater(promise);
  }

  const records = pagesAmong(on(worker, 'message', { close: ['exit'] }));
  const own = awaited((message) => 'index' in message && message.index);
  let indexing: Promise<BuiltIndex> | undefined;
  return {
    snapshot: awaited((message) => 'archive' in message && createSnapshot(settings, message.archive, message.trail)),
    checksum: awaited((message) => 'checksum' in message && message.checksum),
    index: (last) => (indexing ??= awaitedLater(searchIndexOf({ records, own }, last))),
    async stop() {
      // Pagefind is one service for the whole process, so a failed build must not leave it running into the next.
      await indexing?.catch(() => {});
      await worker.terminate();
    },
  };
}

/** Its failure is reported by whoever awaits it, and not as an unhandled rejection before that. */
export function awaitedLater<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => {});
  return promise;
}

async function* pagesAmong(messages: AsyncIterable<WorkerMessage[]>): AsyncIterable<PagefindPage> {
  for await (const [message] of messages) {
    if (message && 'page' in message) yield message.page;
    else if (message && 'index' in message) return;
  }
}
