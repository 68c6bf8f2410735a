// The cache only ever saves time. Whatever goes wrong with it, the sources are simply read again.
import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { digest } from '../common/digest.js';
import { attempt } from '../common/errors.js';
import { MB } from './limits.js';

const NAME = 'savepoint-trail';
const CHECKSUM_LENGTH = 40;

export function cachesFolder(): string {
  // env-paths looks at this variable only on Linux.
  const chosen = process.env.XDG_CACHE_HOME;
  return join(chosen && isAbsolute(chosen) ? join(chosen, NAME) : envPaths(NAME, { suffix: '' }).cache, 'sources');
}

/** Each set of paths has a folder of its own. */
export function cacheFolder(paths: string[]): string {
  return join(cachesFolder(), digest(...paths.toSorted()));
}

/** The values that `store` wrote, parsed as they are asked for. None if the file is missing, damaged or foreign. */
export function* stored<Value>(file: string): Generator<Value, void> {
  const bytes = attempt(() => fs.readFileSync(file));
  const end = (bytes?.length ?? 0) - CHECKSUM_LENGTH;
  if (!bytes || bytes.toString('latin1', end) !== newChecksum().update(bytes.subarray(0, end)).digest('hex')) return;
  for (let start = 0; start < end; ) {
    const lineEnd = bytes.indexOf('\n', start);
    yield JSON.parse(bytes.toString('utf8', start, lineEnd));
    start = lineEnd + 1;
  }
}

/** Writes a value a line, and then a checksum. Another run sees the old file or the new one, and never a part. */
export function store(file: string, values: Iterable<unknown>): void {
  const part = `${file}.${randomUUID()}.part`;
  const checksum = newChecksum();
  const append = (text: string) => fs.appendFileSync(part, text, { mode: 0o600 });
  let lines = '';
  try {
    for (const value of values) {
      const line = `${JSON.stringify(value)}\n`;
      checksum.update(line);
      lines += line;
      if (lines.length < MB / 16) continue;
      append(lines);
      lines = '';
    }
    append(lines + checksum.digest('hex'));
    fs.renameSync(part, file);
  } finally {
    fs.rmSync(part, { force: true });
  }
}

/** It covers the product's version and build, so that another one's cache looks damaged. */
function newChecksum() {
  const version = attempt(() => createRequire(import.meta.url)(`${NAME}/package.json`).version);
  const built = attempt(() => fs.statSync(new URL(import.meta.url)).ctimeMs);
  return createHash('sha1').update(`${version} ${built}\n`);
}
