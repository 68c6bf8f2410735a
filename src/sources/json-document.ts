import { parseJson } from '../common/json.js';
import { bytesMayHoldTag } from './byte-search.js';
import { type Chunks, decode, decodeChunks } from './encoding.js';
import type { OnRecord } from './json-lines.js';
import { MAX_NESTING, MB } from './limits.js';
import { outline } from './outline.js';
import type { Input } from './reading.js';
import type { Report } from './rules.js';

const UNKNOWN_POSITION = { line: null, byte: 0 };
/** Up to this size, JSON.parse is used, which is four times as fast as streaming. */
const SMALL_BYTES = 16 * MB;

/** Reads JSON that is not one record a line. Each item of a top-level array is a record. */
export async function readJsonDocument(input: Input, onRecord: OnRecord, report: Report): Promise<void> {
  const bytes = await wholeIfSmall(input.open());
  const text = bytes ? decode(bytes).trim() : '';
  const [first] = outline(text);
  const value = first && first.depth <= MAX_NESTING ? parseJson(text) : undefined;
  if (!bytes) return stream(decodeChunks(input.open()), onRecord, report);
  // A fault loses what was written with it, so each record that can be saved ends a write.
  if (value === undefined) return stream(text.split(/(?<=\})/), onRecord, report);

  const mayHoldTag = bytesMayHoldTag(bytes);
  for (const record of Array.isArray(value) ? value : [value]) onRecord(record, UNKNOWN_POSITION, mayHoldTag);
}

async function wholeIfSmall(chunks: Chunks): Promise<Buffer | null> {
  const parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    if (length > SMALL_BYTES) return null;
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

async function stream(texts: AsyncIterable<string> | string[], onRecord: OnRecord, report: Report): Promise<void> {
  const { JsonStream } = await import('./json-stream.js');
  const json = new JsonStream((record) => onRecord(record, UNKNOWN_POSITION, true), report);
  for await (const text of texts) if (!json.write(text)) return;
  json.end();
}
