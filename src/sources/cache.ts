// Two things are kept: what each file gave, and the last few results, which serve when nothing at all has changed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { digest } from '../common/digest.js';
import { attempt } from '../common/errors.js';
import { cacheFolder, cachesFolder, store, stored } from './cache-folder.js';
import type { Gathered, Memory } from './gather.js';
import { MB } from './limits.js';
import { NOTHING, type Outcome } from './reading.js';
import { readSideFile } from './side-files.js';
import type { Transcript } from './transcript.js';
import type { Walk } from './walk.js';

const MAX_CACHES = 8;
const MAX_RESULTS = 4;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
/** No write takes this long, so whatever is still unfinished then was left by a run that was killed. */
const WRITE_MS = 10 * 60 * 1000;
const FILES_PER_LINE = 32;
const MAX_TRANSCRIPT_LENGTH = 16 * MB;
/** About what an entry's ids and keys take as JSON. */
const ENTRY_OVERHEAD = 250;

type StoredFile = [path: string, stamp: number | null, outcome?: Outcome];

/** What a result was made from. */
interface Origin {
  fingerprint: string;
  sideFiles: [path: string, digest: string][];
}

/** The last result of this recipe for these paths, if every file that went into it is as it was. */
export function recallResult<Result>(paths: string[], recipe: unknown, walk: Walk): Result | undefined {
  const values = stored(resultFile(paths, recipe));
  const origin = values.next().value as Origin | undefined;
  const isCurrent =
    origin?.fingerprint === fingerprintOf(walk) &&
    origin.sideFiles.every(([path, was]) => digest(readSideFile(path)) === was);
  if (!isCurrent) return undefined;
  attempt(() => utimesSync(cacheFolder(paths), new Date(), new Date()));
  return values.next().value as Result;
}

export function rememberResult(paths: string[], recipe: unknown, gathered: Gathered, result: unknown): void {
  if (!gathered.isSettled) return;
  const origin: Origin = {
    fingerprint: fingerprintOf(gathered.walk),
    sideFiles: [...gathered.sideFiles].map(([path, text]) => [path, digest(text)]),
  };
  for (const path of resultFiles(paths).slice(MAX_RESULTS - 1)) remove(path);
  attempt(() => store(resultFile(paths, recipe), [origin, result]));
}

export function recallFiles(paths: string[]): Memory {
  const memory: Memory = new Map();
  for (const line of stored<StoredFile[] | Transcript>(join(cacheFolder(paths), 'files'))) {
    if (!Array.isArray(line)) memory.get(line.path)?.outcome.transcripts?.push(line);
    else for (const [path, stamp, outcome = NOTHING] of line) memory.set(path, { stamp: stamp ?? Number.NaN, outcome });
  }
  return memory;
}

export function rememberFiles(paths: string[], memory: Memory): void {
  const folder = cacheFolder(paths);
  const quoted = [...memory].filter(([, { outcome }]) => quotesText(outcome)).map(([path]) => path);
  // Even if nothing new can be written, text that has been deleted must go.
  for (const path of [join(folder, 'files'), ...resultFiles(paths)]) remove(path);
  attempt(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    store(join(folder, 'quoted'), [quoted]);
    store(join(folder, 'files'), linesOf(memory));
  });
}

/** Removes each cache that is old, is one too many, or holds text of a file that is gone and is not about to be mended. */
export function tidyCaches(paths: string[]): void {
  const others = entriesOf(cachesFolder()).filter(
    ({ path }) => path !== cacheFolder(paths) || !paths.every(existsSync),
  );
  for (const [index, { path, age }] of others.entries()) {
    const [quoted] = stored<string[]>(join(path, 'quoted'));
    const isStale = quoted ? !quoted.every(existsSync) : existsSync(join(path, 'quoted')) || age > WRITE_MS;
    if (isStale || index + 1 >= MAX_CACHES || age > MAX_AGE_MS) remove(path);
  }
  for (const { path, age } of entriesOf(cacheFolder(paths))) if (path.endsWith('.part') && age > WRITE_MS) remove(path);
}

function resultFile(paths: string[], recipe: unknown): string {
  return join(cacheFolder(paths), `${digest(JSON.stringify(recipe))}.result`);
}

/** The newest first. */
function resultFiles(paths: string[]): string[] {
  return entriesOf(cacheFolder(paths))
    .map(({ path }) => path)
    .filter((path) => path.endsWith('.result'));
}

function fingerprintOf({ files, findings }: Walk): string {
  return createHash('sha1')
    .update(files.map(({ path }) => path).join('\0'))
    .update(new Float64Array(files.map(({ stamp }) => stamp)))
    .update(JSON.stringify([findings, homedir()]))
    .digest('hex');
}

function quotesText({ transcripts, relatives, isCollected }: Outcome): boolean {
  return Boolean(transcripts ?? relatives ?? isCollected);
}

/** Transcripts come last and one to a line, since all those of an export would make one enormous string. */
function* linesOf(memory: Memory): Iterable<StoredFile[] | Transcript> {
  const files = [...memory].filter(([, { outcome }]) => !outcome.transcripts?.some(isTooLong));
  const batch: StoredFile[] = [];
  for (const [path, { stamp, outcome }] of files) {
    const emptied = outcome.transcripts ? { ...outcome, transcripts: [] } : outcome;
    batch.push(outcome === NOTHING ? [path, stamp] : [path, stamp, emptied]);
    if (batch.length === FILES_PER_LINE) yield batch.splice(0);
  }
  yield batch;
  for (const [, { outcome }] of files) yield* outcome.transcripts ?? [];
}

/** Writing it would take several times its size in memory, so its file is read again when another changes. */
function isTooLong({ entries }: Transcript): boolean {
  return entries.reduce((sum, { text }) => sum + text.length + ENTRY_OVERHEAD, 0) > MAX_TRANSCRIPT_LENGTH;
}

/** The newest first. */
function entriesOf(folder: string): { path: string; age: number }[] {
  return (attempt(() => readdirSync(folder)) ?? [])
    .map((name) => join(folder, name))
    .map((path) => ({ path, age: Date.now() - (attempt(() => statSync(path).mtimeMs) ?? 0) }))
    .sort((a, b) => a.age - b.age);
}

function remove(path: string): void {
  attempt(() => rmSync(path, { recursive: true, force: true }));
}
