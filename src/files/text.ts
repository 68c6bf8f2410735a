import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MAX_RECORD_BYTES } from './limits.js';
import type { ByteSource } from './types.js';

const LINE_FEED = 0x0a;

export interface FileLine {
  /** Without its line feed. */
  text: string;
  number: number;
  /** Where it starts in its file. */
  byte: number;
  isEnded: boolean;
}

/** The web standard's decoder, which obeys a byte order mark. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/**
 * The lines of a file, a chunk's worth at a time. Each is decoded on its own, so a damaged one harms no other. Only a
 * line feed ends one, since the other line breaks of Unicode may stand raw inside a JSON string.
 */
export async function* readLines({ open, report }: ByteSource): AsyncIterable<FileLine[]> {
  let parts: Buffer[] = [];
  let [number, byte, length] = [1, 0, 0];

  const extendLine = (part: Buffer) => {
    length += part.length;
    if (length > MAX_RECORD_BYTES) parts = [];
    else parts.push(part);
  };
  const endLine = (isEnded: boolean): FileLine => {
    if (length > MAX_RECORD_BYTES) report('record-too-large', 'This line is over 128 MB, so it was not read.', number);
    const line = {
      text: decode(parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts)),
      number,
      byte,
      isEnded,
    };
    [number, byte, length, parts] = [number + 1, byte + length + 1, 0, []];
    return line;
  };

  for await (const chunk of open()) {
    const lines: FileLine[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      extendLine(chunk.subarray(start, end));
      lines.push(endLine(true));
      start = end + 1;
    }
    extendLine(chunk.subarray(start));
    yield lines;
  }
  if (length > 0) yield [endLine(false)];
}
