import { isUtf8 } from 'node:buffer';

export type Chunks = AsyncIterable<Buffer>;

export const LINE_FEED = 0x0a;

/** Bytes 0x80 to 0x9F, where Windows-1252 differs from Latin-1. Node 20's TextDecoder gets them wrong. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const BEYOND_ASCII = /([\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})|[\x80-\x9f]/g;
const SAMPLE_BYTES = 64;

/** Decodes UTF-8, and takes whatever is not UTF-8 for Windows-1252, so a file that mixes them reads well too. */
export function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(BEYOND_ASCII, (found, sequence) => {
    return sequence ? Buffer.from(found, 'latin1').toString() : WINDOWS_1252.charAt(found.charCodeAt(0) - 0x80);
  });
}

/** Goes by the byte order mark, or else by the zero that UTF-16 puts beside each ASCII character. */
export function utf16Kind(head: Buffer): 'utf-16le' | 'utf-16be' | null {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';

  let [zerosFirst, zerosSecond] = [0, 0];
  const length = Math.min(head.length, SAMPLE_BYTES);
  for (let at = 0; at + 1 < length; at += 2) {
    if (head[at] === 0) zerosFirst++;
    if (head[at + 1] === 0) zerosSecond++;
  }
  if (zerosSecond > length / 8 && zerosFirst <= zerosSecond / 8) return 'utf-16le';
  if (zerosFirst > length / 8 && zerosSecond <= zerosFirst / 8) return 'utf-16be';
  return null;
}

export async function* utf16ToUtf8(chunks: Chunks, kind: string): Chunks {
  const decoder = new TextDecoder(kind);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

/** Decodes a stream, holding back a character that a chunk cuts in two. */
export async function* decodeChunks(chunks: Chunks): AsyncIterable<string> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const ending = bytes.toString('latin1', Math.max(bytes.length - 3, 0));
    const end = bytes.length - (/[\xc2-\xf4][\x80-\xbf]*$/.exec(ending)?.[0].length ?? 0);
    held = bytes.subarray(end);
    yield decode(bytes.subarray(0, end));
  }
  yield decode(held);
}
