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
import { type PagefindPage, pagefindFiles } from '../search/pagefind/files.js';
import type { Trail } from '../trail/types.js';

const WORKER = join(packageRoot, 'lib/src/build/background-worker.js');

export type Report =
  | { progress: Parameters<OnProgress> }
  | { archive: Archive; trail: Trail }
  | { page: PagefindPage }
  | { index: SearchIndex }
  | { failure: { problem: string; fix: string } };

export interface Background {
  snapshot: Promise<Snapshot>;
  searchIndex: Promise<SearchIndex>;
}

/**
 * Reads and links the sources while Astro loads, and indexes them while it makes pages, on a thread of their own.
 * @param slash What ends a page's URL.
 */
export function startInBackground(settings: Settings, slash = '/'): Background {
  const { onProgress, ...plain } = settings;
  const workerData = { settings: plain, slash };
  const worker = new Worker(WORKER, { workerData, execArgv: [] });
  worker.on('message', (report: Report) => 'progress' in report && onProgress?.(...report.progress));

  function awaited<Result>(pick: (report: Report) => Result | false): Promise<Result> {
    return new Promise((resolve, reject) => {
      worker.once('error', reject).on('message', (report: Report) => {
        if ('failure' in report) return reject(new TrailError(report.failure.problem, report.failure.fix));
        const result = pick(report);
        if (result) resolve(result);
      });
    });
  }

  const snapshot = awaited((report) => 'archive' in report && report).then(({ archive, trail }) =>
    createSnapshot(settings, archive, trail),
  );
  // Pagefind is run from this thread, so that the worker has given its memory back when Pagefind needs the most.
  const searchIndex = Promise.all([
    awaited((report) => 'index' in report && report.index),
    pagefindFiles(pagesAmong(on(worker, 'message', { close: ['exit'] }))),
  ]).then(([own, files]) => ({ ...own, files: new Map([...files, ...own.files]) }));
  // A failure is reported by whoever awaits these later, not as an unhandled rejection now.
  for (const promise of [snapshot, searchIndex]) promise.catch(() => {});
  return { snapshot, searchIndex };
}

async function* pagesAmong(messages: AsyncIterable<Report[]>): AsyncIterable<PagefindPage> {
  for await (const [report] of messages) if (report && 'page' in report) yield report.page;
}
