// The one cache: a folder of entries, each a value with the files whose text it may hold. It only ever saves time.
// Whatever goes wrong with it, the work is simply done again.
import * as fs from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import envPaths from 'env-paths';
import { checksumOf } from '../common/checksum.js';
import { digest } from '../common/digest.js';
import { attempt } from '../common/errors.js';
import { memoize } from '../common/memoize.js';
import { productBuild } from '../common/product-build.js';
import { isDraft, removeDraftsIn, replaceFile } from '../common/writing.js';
import { historyStampOf } from './git.js';
import { MB } from './limits.js';
import { stampOf } from './stamp.js';
import type { SourceFile } from './types.js';

const NAME = 'savepoint-trail';
const MAX_ENTRIES = 256;
const MAX_BYTES = 500 * MB;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
/** A record starts with its length and its checksum. */
const LENGTH_BYTES = 4;
const PREFIX_BYTES = LENGTH_BYTES + checksumOf().length;

export type StampedFile = Pick<SourceFile, 'path' | 'stamp' | 'isHistory'>;

export interface CacheKey {
  /** What the value is. A new value replaces the last one of its name. */
  name: unknown;
  /** Stands for whatever else it was made from. */
  version?: string;
}

/** An entry's first record, which can be read without the second, its value. */
interface Header {
  version: string;
  quoted: StampedFile[];
}

export function recall<Value>(key: CacheKey): Value | undefined {
  return withEntry(pathOf(key), ({ version }, file) => {
    if (version !== versionOf(key)) return undefined;
    attempt(() => fs.utimesSync(pathOf(key), new Date(), new Date()));
    return readRecord<Value>(file);
  });
}

/**
 * @param value Plain data, which may hold maps, sets and typed arrays.
 * @param quoted The files whose text it may hold. It is removed when one of them changes.
 */
export function remember(key: CacheKey, value: unknown, quoted: StampedFile[] = []): void {
  const header: Header = { version: versionOf(key), quoted };
  attempt(() => {
    fs.mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    replaceFile(pathOf(key), Buffer.concat([header, value].flatMap(recordOf)));
  });
}

/** Removes what is old, damaged or too much, and whatever may hold the text of a changed, deleted or excluded file. */
export async function tidyCache(excludedPaths: string[]): Promise<void> {
  const excluded = new Set(excludedPaths);
  const [fileStamp, historyStamp] = [memoize(stampOf), memoize(historyStampOf)];
  async function areUnchanged(quoted: StampedFile[]): Promise<boolean> {
    for (const { path, stamp, isHistory } of quoted) {
      if (excluded.has(path) || stamp !== (isHistory ? await historyStamp(path) : fileStamp(path))) return false;
    }
    return true;
  }

  removeDraftsIn(cacheFolder());
  let [entries, bytes] = [0, 0];
  for (const { path, age, size } of lastUsedFirst()) {
    const hasRoom = age < MAX_AGE_MS && entries < MAX_ENTRIES && bytes + size <= MAX_BYTES;
    const quoted = hasRoom && withEntry(path, (header) => header.quoted);
    if (quoted && (await areUnchanged(quoted))) [entries, bytes] = [entries + 1, bytes + size];
    else attempt(() => fs.rmSync(path, { recursive: true }));
  }
}

/** Downloaded models lie beside the entries, and are never removed. */
export function cacheFolder(kind: 'sources' | 'models' = 'sources'): string {
  // env-paths looks at this variable only on Linux.
  const chosen = process.env.XDG_CACHE_HOME;
  return join(chosen && isAbsolute(chosen) ? join(chosen, NAME) : envPaths(NAME, { suffix: '' }).cache, kind);
}

function pathOf({ name }: CacheKey): string {
  return join(cacheFolder(), digest(JSON.stringify(name)));
}

function versionOf({ version = '' }: CacheKey): string {
  return `${productBuild()} ${version}`;
}

function lastUsedFirst(): { path: string; age: number; size: number }[] {
  return (attempt(() => fs.readdirSync(cacheFolder())) ?? [])
    .filter((name) => !isDraft(name))
    .map((name) => {
      const path = join(cacheFolder(), name);
      const { mtimeMs = 0, size = 0 } = attempt(() => fs.statSync(path)) ?? {};
      return { path, age: Date.now() - mtimeMs, size };
    })
    .sort((a, b) => a.age - b.age);
}

/** Undefined if the entry is missing or damaged. */
function withEntry<Result>(path: string, use: (header: Header, file: number) => Result): Result | undefined {
  return attempt(() => {
    const file = fs.openSync(path, 'r');
    try {
      return use(readRecord<Header>(file), file);
    } finally {
      fs.closeSync(file);
    }
  });
}

function recordOf(value: unknown): Buffer[] {
  const [length, data] = [Buffer.alloc(LENGTH_BYTES), serialize(value)];
  length.writeUInt32LE(data.length);
  return [length, Buffer.from(checksumOf(data)), data];
}

function readRecord<Value>(file: number): Value {
  const read = (length: number) => {
    const bytes = Buffer.allocUnsafe(Math.min(length, fs.fstatSync(file).size));
    return bytes.subarray(0, fs.readSync(file, bytes));
  };
  const prefix = read(PREFIX_BYTES);
  const data = read(prefix.readUInt32LE());
  if (checksumOf(data) !== prefix.toString('latin1', LENGTH_BYTES))
    throw new Error('An entry of the cache is damaged.');
  return deserialize(data);
}
