// Keeps what is slow to work out, for as long as the files behind it are unchanged. It only ever saves time: whatever
// goes wrong with it, the work is simply done again.
import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import envPaths from 'env-paths';
import { digest } from '../common/digest.js';
import { attempt } from '../common/errors.js';
import { productBuild } from '../common/product-build.js';
import { MB } from './limits.js';
import { readSideFile } from './open.js';
import { stampOf } from './stamp.js';
import type { SourceFile } from './types.js';

const NAME = 'savepoint-trail';
const MAX_ITEMS = 256;
const MAX_BYTES = 500 * MB;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
/** No write takes this long, so whatever is still unfinished then was left by a run that was killed. */
const WRITE_MS = 10 * 60 * 1000;
const CHECKSUM_LENGTH = 40;

/** The files that a value was made from, beyond those that its key stands for. */
export interface Dependencies {
  /** Those whose text it may hold. */
  quoted: Pick<SourceFile, 'path' | 'stamp'>[];
  sideFiles: [path: string, text: string][];
}

/** Stands for some files exactly as they are. Null if one is too fresh to be trusted. */
export function fingerprintOf(files: SourceFile[]): string | null {
  const stamps = new Float64Array(files.map(({ stamp }) => stamp));
  if (stamps.includes(Number.NaN)) return null;
  return createHash('sha1')
    .update(files.map(({ path }) => path).join('\0'))
    .update(stamps)
    .digest('hex');
}

/** The value that was kept under this name, if it was kept for these very files. */
export function recall<Value>(name: unknown, fingerprint: string | null): Value | undefined {
  const folder = folderOf(name);
  const about = load<Dependencies & { fingerprint: string }>(join(folder, 'about'));
  if (about?.fingerprint !== fingerprint) return undefined;
  if (about.sideFiles.some(([path, was]) => digest(readSideFile(path)) !== was)) return undefined;
  attempt(() => fs.utimesSync(folder, new Date(), new Date()));
  const [storedFor, value] = load<[string, Value]>(join(folder, 'value')) ?? [];
  // Another run may have written between the two.
  return storedFor === fingerprint ? value : undefined;
}

/** `value` must be plain data, which may hold maps and sets. */
export function remember(name: unknown, fingerprint: string | null, from: Dependencies, value: unknown): void {
  if (fingerprint === null) return;
  const folder = folderOf(name);
  const quoted = from.quoted.map(({ path, stamp }) => ({ path, stamp }));
  const sideFiles = from.sideFiles.map(([path, text]) => [path, digest(text)]);
  attempt(() => {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    store(join(folder, 'value'), [fingerprint, value]);
    store(join(folder, 'about'), { fingerprint, quoted, sideFiles });
  });
}

/** Removes what is old or too much, and whatever may hold text that has since been changed or deleted. */
export function tidyCache(): void {
  const stamps = new Map<string, number>();
  const isUnchanged = ({ path, stamp }: Dependencies['quoted'][number]) =>
    (stamps.get(path) ?? stamps.set(path, stampOf(path)).get(path)) === stamp;
  let [items, bytes] = [0, 0];
  for (const { path, age, size } of newestFirst()) {
    const isBeingWritten = age < WRITE_MS && !['about', 'quoted'].some((name) => fs.existsSync(join(path, name)));
    const hasRoom = age < MAX_AGE_MS && items < MAX_ITEMS && bytes + size <= MAX_BYTES;
    if (hasRoom && load<Dependencies>(join(path, 'about'))?.quoted.every(isUnchanged)) {
      [items, bytes] = [items + 1, bytes + size];
    } else if (!isBeingWritten) remove(path);
  }
}

export function cacheFolder(kind: 'sources' | 'models' | 'vectors' = 'sources'): string {
  // env-paths looks at this variable only on Linux.
  const chosen = process.env.XDG_CACHE_HOME;
  return join(chosen && isAbsolute(chosen) ? join(chosen, NAME) : envPaths(NAME, { suffix: '' }).cache, kind);
}

function folderOf(name: unknown): string {
  return join(cacheFolder(), digest(JSON.stringify(name)));
}

function newestFirst(): { path: string; age: number; size: number }[] {
  const statOf = (path: string) => attempt(() => fs.statSync(path)) ?? { mtimeMs: 0, size: 0 };
  return (attempt(() => fs.readdirSync(cacheFolder())) ?? [])
    .map((name) => join(cacheFolder(), name))
    .map((path) => ({ path, age: Date.now() - statOf(path).mtimeMs, size: statOf(join(path, 'value')).size }))
    .sort((a, b) => a.age - b.age);
}

/** Undefined if the file is missing, damaged or another version's. */
function load<Value>(file: string): Value | undefined {
  const bytes = attempt(() => fs.readFileSync(file));
  const data = bytes?.subarray(CHECKSUM_LENGTH);
  const isSound = data && bytes?.toString('latin1', 0, CHECKSUM_LENGTH) === checksumOf(data);
  return isSound ? attempt(() => deserialize(data)) : undefined;
}

/** Another run sees the old file or the new one, and never a part. */
function store(file: string, value: unknown): void {
  const [draft, data] = [`${file}.${randomUUID()}`, serialize(value)];
  try {
    fs.writeFileSync(draft, checksumOf(data), { mode: 0o600 });
    fs.appendFileSync(draft, data);
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** It covers the product's version and build, so that another one's cache looks damaged. */
function checksumOf(data: Buffer): string {
  return createHash('sha1').update(productBuild()).update(data).digest('hex');
}

function remove(path: string): void {
  attempt(() => fs.rmSync(path, { recursive: true, force: true }));
}
