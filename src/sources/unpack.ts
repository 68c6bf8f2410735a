import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline as pipe, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { cleanText } from './clean-text.js';
import type { Chunks } from './encoding.js';
import { extensionOf } from './kinds.js';
import { MAX_ARCHIVE_DEPTH, MAX_UNPACKED_BYTES } from './limits.js';
import type { Input, Reading } from './reading.js';

type ReadInner = (inner: Input, reading: Reading) => Promise<void>;

class TooLarge extends Error {}

/** A few bytes of zstd can stand for 128 KB, and whatever one push unpacks is held at once. */
const ZSTD_PUSH_BYTES = 1024;

/** Hands each thing inside an archive to `readInner`. A fault costs only the member that has it. */
export async function unpack(
  input: Input,
  packing: 'zip' | 'gzip' | 'zstd',
  reading: Reading,
  depth: number,
  readInner: ReadInner,
): Promise<void> {
  if (depth >= MAX_ARCHIVE_DEPTH) {
    return reading.report('archive-too-large', `It has archives inside archives more than ${MAX_ARCHIVE_DEPTH} deep.`);
  }
  const readCounted: ReadInner = (inner, innerReading) => readInner(counted(inner, reading), innerReading);
  try {
    if (packing === 'zip') await onDisk(input, (path) => readZip(path, input, reading, readCounted));
    else await readCounted(decompressed(input, packing), reading);
  } catch (error) {
    if (isSystemError(error) || (error instanceof TooLarge && depth > 0)) throw error;
    if (error instanceof TooLarge)
      reading.report('archive-too-large', 'It unpacks to over 32 GB. The rest was not read.');
    // Documents and programs are zips too, and one that is damaged has cost no savepoint.
    else if (packing !== 'zip' || input.isNamed || ['zip', ''].includes(extensionOf(input.name))) reportBroken(reading);
  }
}

async function readZip(path: string, zip: Input, reading: Reading, readInner: ReadInner): Promise<void> {
  const { eachMember } = await import('./zip.js');
  await eachMember(path, zip.name, async (member, size) => {
    const label = cleanText(member.name.slice(zip.name.length + 1)).replaceAll('\n', ' ');
    const memberReading: Reading = {
      ...reading,
      member: member.name.slice(reading.path.length + 1),
      isNamed: false,
      report: (rule, message, line) => reading.report(rule, `${label}: ${message}`, line),
    };
    if (reading.unpacked.bytes + size > MAX_UNPACKED_BYTES) {
      return memberReading.report('archive-too-large', 'It would unpack the archive past 32 GB, so it was not read.');
    }
    try {
      await readInner({ ...member, isAttachment: member.isAttachment || zip.isAttachment }, memberReading);
    } catch (error) {
      if (isSystemError(error) || error instanceof TooLarge) throw error;
      reportBroken(memberReading);
    }
  });
}

/** A full or failing disk is not the archive's fault. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

function reportBroken({ report }: Reading): void {
  report('broken-archive', 'It is cut short, damaged or encrypted, and could not be unpacked to its end.');
}

function decompressed({ name, isNamed, isAttachment, open }: Input, packing: 'gzip' | 'zstd'): Input {
  return {
    name: name.replace(/\.(?:gz|zst)$/i, ''),
    isNamed,
    isAttachment,
    isPacked: true,
    open: () => (packing === 'zstd' ? unzstd(open()) : gunzip(open())),
  };
}

function gunzip(chunks: Chunks): Chunks {
  // A fault reaches the reader through the last stream, so the callback has nothing to do.
  return pipe(Readable.from(chunks), createGunzip({ chunkSize: 64 * 1024 }), () => {});
}

async function* unzstd(chunks: Chunks): Chunks {
  const { Decompress } = await import('fzstd');
  const ready: Buffer[] = [];
  const decompress = new Decompress((bytes) => ready.push(Buffer.from(bytes)));
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += ZSTD_PUSH_BYTES) {
      decompress.push(chunk.subarray(start, start + ZSTD_PUSH_BYTES));
      yield* ready.splice(0);
    }
  }
  decompress.push(new Uint8Array(), true);
  yield* ready;
}

/** An input is opened more than once, but each of its bytes counts once. */
function counted(input: Input, { unpacked }: Reading): Input {
  let furthest = 0;
  async function* open(): Chunks {
    let reached = 0;
    for await (const chunk of input.open()) {
      reached += chunk.length;
      unpacked.bytes += Math.max(reached - furthest, 0);
      furthest = Math.max(reached, furthest);
      if (unpacked.bytes > MAX_UNPACKED_BYTES) throw new TooLarge();
      yield chunk;
    }
  }
  return { ...input, open };
}

/** A zip is read from its end, so one that lies inside another is first copied to a private folder. */
async function onDisk(input: Input, use: (path: string) => Promise<void>): Promise<void> {
  if (!input.isPacked) return use(input.name);
  const folder = await mkdtemp(join(tmpdir(), 'savepoint-trail-'));
  try {
    await pipeline(input.open(), createWriteStream(join(folder, 'inner.zip')));
    await use(join(folder, 'inner.zip'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
