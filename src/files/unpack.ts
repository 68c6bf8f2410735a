import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline as pipe, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extensionOf, type Packing } from './kinds.js';
import { CHUNK_BYTES, MAX_ARCHIVE_DEPTH, MAX_UNPACKED_BYTES } from './limits.js';
import { decode } from './text.js';
import type { ByteSource, Chunks } from './types.js';

/** How deep inside archives a source lies, and the bytes that its file has unpacked to so far. */
interface Extent {
  depth: number;
  unpacked: { bytes: number };
}

type Visit = (inner: ByteSource) => Promise<void>;

class TooLarge extends Error {}

/** A few bytes of zstd can stand for 128 KB, and whatever one push unpacks is held at once. */
const ZSTD_PUSH_BYTES = 1024;

/** Hands each thing inside an archive to `visit`. A fault costs only the member that has it. */
export async function unpack(source: ByteSource, packing: Packing, extent: Extent, visit: Visit): Promise<void> {
  const { name, report } = source;
  if (extent.depth >= MAX_ARCHIVE_DEPTH) {
    return report('archive-too-large', `It has archives inside archives more than ${MAX_ARCHIVE_DEPTH} deep.`);
  }
  if (packing === 'utf-16') return visit({ ...source, open: () => asUtf8(source.open()) });
  try {
    if (packing === 'zip') return await onDisk(source, (path) => readZip(path, source, extent, visit));
    const open = () => (packing === 'zstd' ? unzstd(source.open()) : gunzip(source.open()));
    await visit(counted({ ...source, name: name.replace(/\.(?:gz|zst)$/i, ''), isPacked: true, open }, extent));
  } catch (error) {
    if (isSystemError(error) || (error instanceof TooLarge && extent.depth > 0)) throw error;
    if (error instanceof TooLarge) report('archive-too-large', 'It unpacks to over 32 GB. The rest was not read.');
    // Documents and programs are zips too, and one that is damaged has cost no savepoint.
    else if (packing !== 'zip' || source.file.isNamed || ['zip', ''].includes(extensionOf(name))) reportBroken(source);
  }
}

/** A zip or a database is not read from its start, so one inside an archive is first copied to a private folder. */
export async function onDisk(source: ByteSource, use: (path: string) => Promise<void>): Promise<void> {
  if (!source.isPacked) return use(source.name);
  const folder = await mkdtemp(join(tmpdir(), 'savepoint-trail-'));
  try {
    await pipeline(source.open(), createWriteStream(join(folder, 'unpacked')));
    await use(join(folder, 'unpacked'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function readZip(path: string, zip: ByteSource, extent: Extent, visit: Visit): Promise<void> {
  const { eachMember } = await import('./zip.js');
  await eachMember(path, zip, async (member, size) => {
    if (extent.unpacked.bytes + size > MAX_UNPACKED_BYTES) {
      return member.report('archive-too-large', 'It would unpack the archive past 32 GB, so it was not read.');
    }
    try {
      await visit(counted(member, extent));
    } catch (error) {
      if (isSystemError(error) || error instanceof TooLarge) throw error;
      reportBroken(member);
    }
  });
}

/** A full or failing disk is not the archive's fault. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

function reportBroken({ report }: ByteSource): void {
  report('broken-archive', 'It is cut short, damaged or encrypted, and could not be unpacked to its end.');
}

async function* asUtf8(chunks: Chunks): AsyncIterable<Buffer> {
  yield Buffer.from(decode(await buffer(Readable.from(chunks))));
}

function gunzip(chunks: Chunks): Chunks {
  // A fault reaches the reader through the last stream, so the callback has nothing to do.
  return pipe(Readable.from(chunks), createGunzip({ chunkSize: CHUNK_BYTES / 8 }), () => {});
}

async function* unzstd(chunks: Chunks): AsyncIterable<Buffer> {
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

/** A source is opened more than once, but each of its bytes counts once. */
function counted(source: ByteSource, { unpacked }: Extent): ByteSource {
  let furthest = 0;
  async function* open(): AsyncIterable<Buffer> {
    let reached = 0;
    for await (const chunk of source.open()) {
      reached += chunk.length;
      unpacked.bytes += Math.max(reached - furthest, 0);
      furthest = Math.max(reached, furthest);
      if (unpacked.bytes > MAX_UNPACKED_BYTES) throw new TooLarge();
      yield chunk;
    }
  }
  return { ...source, open };
}
