import { type ByteTest, bytesMayHoldTag, pageMayHoldTag, search } from './byte-search.js';
import { mayOpenWithSavepoint } from './candidates.js';
import { type Chunks, utf16ToUtf8 } from './encoding.js';
import { isCalledArchive, isProse, type Kind, kindOf, packingOf } from './kinds.js';
import { CHUNK_BYTES } from './limits.js';
import { isExport, lineageOf } from './lineage.js';
import type { Input, Reading } from './reading.js';

/** Enough to tell what a file is. */
const HEAD_BYTES = 8 * 1024;

/** The lineage keys of a whole file that needs no closer reading, or null if it does need it. */
export function glance(bytes: Buffer, name: string, isNamed: boolean): string[] | null {
  if (packingOf(bytes) || isCalledArchive(name)) return null;
  const head = bytes.toString('latin1', 0, HEAD_BYTES);
  const kind = kindOf(name, head, isNamed);
  if (kind === 'binary') return [];
  if (kind === 'collected' || opensPromisingly(kind, head, name)) return null;
  if (testFor(kind)(bytes)) return null;
  return kind === 'json' ? lineageOf(bytes, bytes) : [];
}

/** Unpacks, searches and parses one input. The parsers are loaded only when something needs them. */
export async function readInput(input: Input, reading: Reading, depth = 0): Promise<void> {
  const head = await headOf(input.open());
  const packing = packingOf(head);
  if (packing === 'utf-16le' || packing === 'utf-16be') {
    const converted = { ...input, open: () => utf16ToUtf8(input.open(), packing) };
    return readText(converted, await headOf(converted.open()), reading);
  }
  if (packing) {
    const { unpack } = await import('./unpack.js');
    return unpack(input, packing, reading, depth, (inner, innerReading) => readInput(inner, innerReading, depth + 1));
  }
  return readText(input, head, reading);
}

async function readText(input: Input, headBytes: Buffer, reading: Reading): Promise<void> {
  const head = headBytes.toString('latin1', 0, HEAD_BYTES);
  const kind = kindOf(input.name, head, input.isNamed);
  if (kind !== 'json' && isCalledArchive(input.name)) {
    return reading.report('broken-archive', 'It is named like an archive, but does not begin like one.');
  }
  if (kind === 'binary') return;
  if (kind === 'collected') return noteCollected(input, reading);
  if (reading.wanted && kind !== 'json') return;

  if (!opensPromisingly(kind, head, input.name)) {
    const { found, tail } = await search(input.open(), testFor(kind));
    const lineage = kind === 'json' && !found ? lineageOf(headBytes, tail) : [];
    reading.contents.lineage.push(...lineage);
    if (!found && !lineage.some((key) => reading.wanted?.has(key))) return;
  }
  if (kind === 'json') await (await import('./read-log.js')).readLog(input, headBytes, reading);
  else await (await import('./read-prose.js')).readProse(input, kind, reading);
}

function noteCollected({ isPacked }: Input, reading: Reading): void {
  if (!isPacked) reading.contents.isCollected = true;
  else reading.report('packed-collection', 'A file that collect wrote is read only when it is not compressed.');
}

/** Each conversation of an export has a lineage of its own, so an export is parsed even without a tag. */
function opensPromisingly(kind: Kind, head: string, name: string): boolean {
  return kind === 'json' ? isExport(head) : isProse(kind) && mayOpenWithSavepoint(head, name);
}

function testFor(kind: Kind): ByteTest {
  return kind === 'html' ? pageMayHoldTag : bytesMayHoldTag;
}

/** A fault after the first bytes is left for the reading itself to meet, which keeps what came before it. */
async function headOf(chunks: Chunks): Promise<Buffer> {
  const parts: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of chunks) {
      parts.push(chunk);
      length += chunk.length;
      if (length >= CHUNK_BYTES) break;
    }
  } catch (error) {
    if (length < HEAD_BYTES) throw error;
  }
  return Buffer.concat(parts, Math.min(length, CHUNK_BYTES));
}
