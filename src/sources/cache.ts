// The cache only ever saves time. Whatever goes wrong with it, the files are simply read again.
import { createHash, randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { digest } from '../digest.js';
import type { Memory } from './memory.js';
import { NOTHING, type Outcome } from './reading.js';

const NAME = 'savepoint-trail';
const CHECKSUM_LENGTH = 40;
const MAX_CACHES = 8;
const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_AGE_MS = 30 * DAY_MS;
const ABANDONED_WRITE_MS = 10 * 60 * 1000;

type Stored = [paths: string[], stamps: number[], outcomes: (Outcome | 0)[]];

/** What the last reading of these paths learnt. */
export function loadCache(paths: string[]): Memory {
  const memory: Memory = new Map();
  attempt(() => {
    const file = cacheFile(paths);
    const bytes = readFileSync(file);
    const payload = bytes.subarray(CHECKSUM_LENGTH);
    if (bytes.toString('latin1', 0, CHECKSUM_LENGTH) !== checksumOf(payload)) return;
    const [files, stamps, outcomes]: Stored = JSON.parse(payload.toString());
    for (const [index, path] of files.entries()) {
      memory.set(path, { stamp: stamps[index] ?? Number.NaN, outcome: outcomes[index] || NOTHING });
    }
    utimesSync(file, new Date(), new Date());
  });
  return memory;
}

export function saveCache(paths: string[], memory: Memory): void {
  const file = cacheFile(paths);
  attempt(() => {
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    // If the new one cannot be written, the old one must not keep text that has been deleted.
    rmSync(file, { force: true });
    const entries = [...memory.values()];
    const stored: Stored = [
      [...memory.keys()],
      entries.map(({ stamp }) => stamp),
      entries.map(({ outcome }) => (outcome === NOTHING ? 0 : outcome)),
    ];
    const payload = Buffer.from(JSON.stringify(stored));
    const quoted = [...memory].filter(([, { outcome }]) => outcome.transcripts || outcome.relatives);
    writeAtOnce(`${file}.sources`, [quoted.map(([path]) => path).join('\0')]);
    writeAtOnce(file, [checksumOf(payload), payload]);
  });
}

/** Removes the caches of other paths that are old, too many, or hold the text of a file that is gone. */
export function tidyCaches(paths: string[]): void {
  attempt(() => {
    const folder = cacheFolder();
    const files = readdirSync(folder)
      .map((name) => join(folder, name))
      .map((file) => ({ file, age: Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) }))
      .sort((a, b) => a.age - b.age);
    const others = files.filter(({ file }) => file.endsWith('.cache') && file !== cacheFile(paths));
    for (const [index, { file, age }] of others.entries()) {
      if (index + 1 >= MAX_CACHES || age > MAX_AGE_MS || !quotesOnlyLivingFiles(file)) remove(file);
    }
    for (const { file, age } of files) if (file.endsWith('.part') && age > ABANDONED_WRITE_MS) remove(file);
  });
}

function quotesOnlyLivingFiles(file: string): boolean {
  if (!existsSync(`${file}.sources`)) return false;
  return readFileSync(`${file}.sources`, 'utf8').split('\0').filter(Boolean).every(existsSync);
}

function remove(file: string): void {
  rmSync(file, { force: true });
  rmSync(`${file}.sources`, { force: true });
}

/** Another run sees the old file or the new one, and never a part. */
function writeAtOnce(file: string, parts: (string | Buffer)[]): void {
  const part = `${file}.${randomUUID()}.part`;
  try {
    for (const data of parts) writeFileSync(part, data, { flag: 'a', mode: 0o600 });
    renameSync(part, file);
  } finally {
    rmSync(part, { force: true });
  }
}

function cacheFolder(): string {
  // env-paths looks at this variable only on Linux.
  const chosen = process.env.XDG_CACHE_HOME;
  return join(chosen && isAbsolute(chosen) ? join(chosen, NAME) : envPaths(NAME, { suffix: '' }).cache, 'sources');
}

function cacheFile(paths: string[]): string {
  return join(cacheFolder(), `${digest(...paths.toSorted())}.cache`);
}

/** It covers the product's version and build too, so that another one's cache looks damaged. */
function checksumOf(payload: Buffer): string {
  const { version } = createRequire(import.meta.url)(`${NAME}/package.json`);
  const built = statSync(new URL(import.meta.url)).ctimeMs;
  return createHash('sha1').update(`${version} ${built}\n`).update(payload).digest('hex');
}

function attempt(action: () => void): void {
  try {
    action();
  } catch {
    // See the top of this file.
  }
}
