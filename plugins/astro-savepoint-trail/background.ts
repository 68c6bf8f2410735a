import { Worker } from 'node:worker_threads';
import type { Archive } from '../../src/archive/types.js';
import { TrailError } from '../../src/common/errors.js';
import { userFolder } from '../../src/common/paths.js';
import type { Settings } from '../../src/config/settings.js';
import { type Loaded, withTrail } from '../../src/core/pipeline.js';
import type { SearchIndex } from '../../src/search/index-files.js';

export interface Job {
  settings: Omit<Settings, 'onProgress'>;
  userFolder: string;
}

export type Report =
  | { progress: [filesDone: number, filesInAll: number] }
  | { archive: Archive }
  | { index: SearchIndex }
  | { failure: { problem: string; fix: string } };

export interface Background {
  loading: Promise<Loaded>;
  indexing: Promise<SearchIndex>;
}

/** Reads the sources while Astro bundles, and indexes them while it writes pages, on a thread of their own. */
export function startInBackground(settings: Settings): Background {
  const { onProgress, ...plain } = settings;
  const job: Job = { settings: plain, userFolder: userFolder() };
  const worker = new Worker(new URL('./worker.js', import.meta.url), { workerData: job, execArgv: [] });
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

  const loading = awaited((report) => 'archive' in report && report.archive).then((archive) =>
    withTrail(archive, settings),
  );
  const indexing = awaited((report) => 'index' in report && report.index);
  // A failure is reported by whoever awaits these later, not as an unhandled rejection now.
  for (const promise of [loading, indexing]) promise.catch(() => {});
  return { loading, indexing };
}
