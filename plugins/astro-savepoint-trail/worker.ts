// The other end of background.ts.
import { parentPort, workerData } from 'node:worker_threads';
import { TrailError } from '../../src/common/errors.js';
import { setUserFolder } from '../../src/common/paths.js';
import { timed } from '../../src/common/timing.js';
import { loadArchive, withTrail } from '../../src/core/pipeline.js';
import type { Job, Report } from './background.js';

const { settings, userFolder }: Job = workerData;
const send = (report: Report) => parentPort?.postMessage(report);

try {
  setUserFolder(userFolder);
  const onProgress = (done: number, all: number) => send({ progress: [done, all] });
  const archive = await loadArchive({ ...settings, onProgress }, settings.context ?? 'none');
  send({ archive });

  const { buildSearchIndex } = await import('../../src/search/index-files.js');
  const loaded = await withTrail(archive, { ...settings, threads: false });
  send({ index: await timed('index', () => buildSearchIndex(loaded)) });
} catch (error) {
  if (!(error instanceof TrailError)) throw error;
  send({ failure: { problem: error.problem, fix: error.fix } });
}
