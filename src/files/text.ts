import { isAscii, isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { contentOf } from '../common/writing.js';
import { MAX_RECORD_BYTES } from './limits.js';
import type { ByteSource } from './types.js';

const LINE_FEED = 0x0a;

export type Encoding = 'utf-8' | 'windows-1252';

export interface FileLine {
  /** With its line feed, if it has one. */
  bytes: Buffer;
  number: number;
  /** Where it starts in its file. */
  byte: number;
}

export const BAD_BYTE = 'A byte is not UTF-8, and reads as "\ufffd".';

/** The web standard's decoder, which obeys a byte order mark. In UTF-8, a bad byte costs one character. */
export function decode(bytes: Uint8Array, encoding: Encoding = isUtf8(bytes) ? 'utf-8' : 'windows-1252'): string {
  return legacyHookDecode(bytes, encoding);
}

/** Empty for a file that does not exist. */
export function textOfFile(path: string): string {
  return decode(contentOf(path) ?? new Uint8Array());
}

/** The text of a note, in runs of whole lines. All of it has one encoding. */
export async function* readText(source: ByteSource): AsyncIterable<string> {
  const encoding = await encodingOf(source);
  for await (const lines of readLines(source)) yield decode(joined(lines), encoding);
}

/** UTF-8, unless most of its characters beyond ASCII are not. Windows-1252 spells few of those by chance. */
async function encodingOf({ open, report }: ByteSource): Promise<Encoding> {
  let [good, bad] = [0, 0];
  let firstBad: number | undefined;
  for await (const lines of readLines({ open, report: () => {} })) {
    const bytes = joined(lines);
    const others = isAscii(bytes) ? '' : decode(bytes, 'utf-8').replace(/[\0-\x7f]+/g, '');
    const replaced = isUtf8(bytes) ? 0 : others.length - others.replaceAll('\ufffd', '').length;
    if (replaced > 0) firstBad ??= lines.find((line) => !isUtf8(line.bytes))?.number;
    [good, bad] = [good + others.length - replaced, bad + replaced];
  }
  if (bad > good && good > 0) report('bad-byte', 'It was read as Windows-1252, but some of it looks like UTF-8.');
  if (bad > 0 && bad <= good) report('bad-byte', BAD_BYTE, firstBad);
  return bad > good ? 'windows-1252' : 'utf-8';
}

function joined(lines: FileLine[]): Buffer {
  return Buffer.concat(lines.map(({ bytes }) => bytes));
}

/**
 * The lines of a file, a chunk's worth at a time. Only a line feed ends one, since the other line breaks of Unicode may
 * stand raw inside a JSON string.
 */
export async function* readLines({ open, report }: Pick<ByteSource, 'open' | 'report'>): AsyncIterable<FileLine[]> {
  let parts: Buffer[] = [];
  let [number, byte, length] = [1, 0, 0];

  const extendLine = (part: Buffer) => {
    length += part.length;
    if (length > MAX_RECORD_BYTES) parts = [];
    else parts.push(part);
  };
  const endLine = (): FileLine => {
    const isTooLarge = length > MAX_RECORD_BYTES;
    if (isTooLarge) report('record-too-large', 'This line is over 128 MB, so it was not read.', number);
    const bytes = isTooLarge ? Buffer.of(LINE_FEED) : parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
    const line = { bytes, number: number++, byte };
    byte += length;
    length = 0;
    parts = [];
    return line;
  };

  for await (const chunk of open()) {
    const lines: FileLine[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      extendLine(chunk.subarray(start, end + 1));
      lines.push(endLine());
      start = end + 1;
    }
    extendLine(chunk.subarray(start));
    yield lines;
  }
  if (length > 0) yield [endLine()];
}
