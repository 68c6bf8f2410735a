// The other end of background.ts.
import { resolve } from 'node:path';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { checksumOfData } from '../common/checksum.js';
import { TrailError } from '../common/errors.js';
import type { OnProgress } from '../common/progress.js';
import { timed } from '../common/timing.js';
import type { Settings } from '../config/settings.js';
import { readSnapshot } from '../core/snapshot.js';
import type { IndexRequest, WorkerMessage } from './background.js';

const { settings, slash, withMeaning }: IndexRequest & { settings: Settings } = workerData;
const port = parentPort as MessagePort;
const send = (message: WorkerMessage) => port.postMessage(message);

try {
  const onProgress: OnProgress = (...progress) => send({ progress });
  const { archive, trail } = await readSnapshot({ ...settings, onProgress }, settings.context ?? 'none');
  send({ archive, trail });
  if (settings.cache) send({ checksum: checksumOfData([{ ...archive, boundBy: [] }, trail], withAbsolutePaths) });

  const indexed = { archive, trail, settings: withMeaning ? settings : { ...settings, model: undefined } };
  const { prepareIndex } = await import('../search/index-files.js');
  const prepare = () => prepareIndex(indexed, slash, (page) => send({ page }));
  send({ index: await timed('prepare the index', prepare) });
} catch (error) {
  if (!(error instanceof TrailError)) throw error;
  send({ failure: { problem: error.problem, fix: error.fix } });
}

/** The archive's paths are as they are seen from the working folder, which changes nothing in a site. */
function withAbsolutePaths(key: string, value: unknown): unknown {
  return key === 'path' && typeof value === 'string' ? resolve(value) : value;
}
