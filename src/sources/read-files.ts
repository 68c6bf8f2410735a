import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { attempt } from '../common/errors.js';
import { MB } from './limits.js';
import type { SourceFile } from './listing.js';
import { readFile } from './read-file.js';
import { NOTHING, type Outcome } from './reading.js';

/** Work that all threads take from. Plain lists are the cheapest thing to send to another thread. */
export interface Job {
  paths: string[];
  /** Shared, since a size that is not known yet is found by reading. */
  sizes: Float64Array;
  named: Set<string>;
  /** The next file that no thread has taken, and how many are done. */
  counters: Int32Array;
}

const [NEXT, DONE] = [0, 1];
/** Opening a file costs about as much as searching this many bytes. */
const BYTES_PER_OPEN = 16 * 1024;
/** Less work than this is done before a thread has started. */
const BYTES_PER_THREAD = 48 * MB;
const MAX_THREADS = 4;
/** Nearly all that a worker allocates is dropped at once, so a small nursery costs it no time. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 6 };
const PROGRESS_EVERY = 256;

/** Reads files on as many cores as are worth starting. The outcomes are in the order of the files. */
export async function readFiles(files: SourceFile[], onDone: (count: number) => void): Promise<Outcome[]> {
  const job: Job = {
    paths: files.map(({ path }) => path),
    sizes: new Float64Array(new SharedArrayBuffer(8 * files.length)),
    named: new Set(files.filter(({ isNamed }) => isNamed).map(({ path }) => path)),
    counters: new Int32Array(new SharedArrayBuffer(8)),
  };
  job.sizes.set(files.map(({ size }) => size));
  const workers = Array.from({ length: threadsFor(files) - 1 }, () => runWorker(job));
  const shares = await Promise.all([work(job, onDone), ...workers]);
  const outcomes = new Array<Outcome>(files.length).fill(NOTHING);
  for (const [index, outcome] of shares.flat()) outcomes[index] = outcome;
  for (const [index, file] of files.entries()) file.size = job.sizes[index] || 0;
  onDone(files.length);
  return outcomes;
}

/** Takes files until none is left, and gives those that had something, by their index. */
export async function work({ paths, sizes, named, counters }: Job, onDone?: (count: number) => void) {
  const outcomes: [number, Outcome][] = [];
  for (let taken = 1; ; taken++) {
    const index = Atomics.add(counters, NEXT, 1);
    const path = paths[index];
    if (path === undefined) return outcomes;
    const file = { path, size: sizes[index] ?? 0, isNamed: named.has(path) };
    const pending = readFile(file);
    sizes[index] = file.size;
    const outcome = pending instanceof Promise ? await pending : pending;
    if (outcome !== NOTHING) outcomes.push([index, outcome]);
    const done = Atomics.add(counters, DONE, 1) + 1;
    if (outcome !== pending || taken % PROGRESS_EVERY === 0) onDone?.(done);
  }
}

function threadsFor(files: SourceFile[]): number {
  // A worker cannot load TypeScript, as it would have to under a test runner or a bundler.
  if (!import.meta.url.endsWith('/read-files.js')) return 1;
  const areMany = files.length * BYTES_PER_OPEN > MAX_THREADS * BYTES_PER_THREAD;
  const bytes = files.map((file) => (areMany ? 0 : sizeOf(file)) + BYTES_PER_OPEN);
  // One file is never shared, so a huge one beside a few small ones gains nothing.
  const shareable = bytes.reduce((sum, size) => sum + size, 0) - bytes.reduce((most, size) => Math.max(most, size), 0);
  return Math.min(availableParallelism(), MAX_THREADS, 1 + Math.floor(shareable / BYTES_PER_THREAD));
}

function sizeOf({ path, size }: SourceFile): number {
  return Number.isNaN(size) ? (attempt(() => statSync(path).size) ?? 0) : size;
}

function runWorker(job: Job): ReturnType<typeof work> {
  return new Promise((resolve, reject) => {
    new Worker(new URL('./worker.js', import.meta.url), {
      workerData: job,
      execArgv: [],
      resourceLimits: WORKER_LIMITS,
    })
      .once('message', resolve)
      .once('error', reject);
  });
}
