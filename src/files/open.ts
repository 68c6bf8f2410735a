import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { attempt } from '../common/errors.js';
import { isCalledArchive, isToolOutput, kindOf, packingOf } from './kinds.js';
import { CHUNK_BYTES } from './limits.js';
import type { Report } from './rules.js';
import type { ByteSource, Chunks, Input, SourceFile } from './types.js';

/** Enough to tell what a file is. */
export const HEAD_BYTES = 8 * 1024;
/** A file can become a pipe after it was listed, and opening that must not hang. */
const READ_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

/** Hands `visit` the file itself or, if it is an archive, each thing inside it. */
export function eachInput(
  { path, isNamed, content, sourceAt = 0 }: SourceFile,
  report: Report,
  visit: (input: Input) => Promise<void>,
) {
  const unpacked = { bytes: 0 };

  async function open(source: ByteSource, depth: number): Promise<void> {
    const bytes = await headOf(source.open());
    const packing = packingOf(bytes);
    if (packing) {
      const { unpack } = await import('./unpack.js');
      return unpack(source, packing, { depth, unpacked }, (inner) => open(inner, depth + 1));
    }
    const head = bytes.toString('latin1');
    const kind = kindOf(source.name, head, source.file.isNamed);
    if (kind !== 'json' && isCalledArchive(source.name)) {
      return source.report('broken-archive', 'It is named like an archive, but does not begin like one.');
    }
    await visit({ ...source, kind, head, isAttachment: source.isAttachment || isToolOutput(source.name, sourceAt) });
  }

  const file = { path, member: null, isNamed };
  const chunks = () => (content === undefined ? readChunks(path) : [Buffer.from(content)]);
  return open({ file, name: path, sourceAt, isAttachment: false, isPacked: false, open: chunks, report }, 0);
}

/** Reads without the thread pool, which costs more than reading a small file does. */
export function* readChunks(path: string): Iterable<Buffer> {
  const descriptor = openSync(path, READ_FLAGS);
  try {
    for (let left = fstatSync(descriptor).size, length = HEAD_BYTES; left > 0; length = CHUNK_BYTES) {
      const chunk = Buffer.allocUnsafe(Math.min(left, length));
      const count = readSync(descriptor, chunk);
      if (count === 0) return;
      left -= count;
      yield chunk.subarray(0, count);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Some bytes of a file, from `start` on. */
export function readSlice(path: string, start: number, length: number): Buffer {
  const descriptor = openSync(path, READ_FLAGS);
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
  } finally {
    closeSync(descriptor);
  }
}

/** Reads a small file that a tool keeps beside its logs. It is optional, so one that cannot be read is empty. */
export function readSideFile(path: string): string {
  return attempt(() => (statSync(path).isFile() ? readFileSync(path, 'utf8') : '')) ?? '';
}

async function headOf(chunks: Chunks): Promise<Buffer> {
  const parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    length += chunk.length;
    if (length >= HEAD_BYTES) break;
  }
  return Buffer.concat(parts, Math.min(length, HEAD_BYTES));
}
