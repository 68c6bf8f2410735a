// Lets nearly all of an archive be passed over without being decoded. It may say yes wrongly, but never no.

import { unescapeJson } from '../common/json.js';
import { mayHoldTag } from './candidates.js';
import { cleanText } from './clean-text.js';
import { type Chunks, decode } from './encoding.js';
import { nextSuspect } from './sieve.js';

export type ByteTest = (bytes: Buffer) => boolean;

const ESCAPE = 0x1b;
/** Longer than any opener, however it is disguised. */
const REACH = 512;
const PAGE_REACH = 2048;
const PAGE_WINDOW = 60 * 1024;
/** Loose enough for a no-break space in any encoding. */
const WORDS = /savepoint|accepted.{1,12}timeline/i;

/** An opener may be escaped as JSON, or split by terminal colours. */
export function bytesMayHoldTag(bytes: Buffer): boolean {
  return looksNear(bytes, nextSuspect) || looksNear(bytes, (_, from) => bytes.indexOf(ESCAPE, from));
}

/** In a web page, a highlighter may have put each letter in an element of its own. */
export function pageMayHoldTag(bytes: Buffer): boolean {
  for (let start = 0; start < bytes.length; start += PAGE_WINDOW) {
    const html = bytes.toString('latin1', start, start + PAGE_WINDOW + PAGE_REACH);
    const text = html.replace(/<[^<>]*>/g, '').replace(/&#(x?[\da-f]+);/gi, fromEntity);
    if (WORDS.test(html) || WORDS.test(text.replace(/\s\s+/g, ' '))) return true;
  }
  return false;
}

/** Searches a stream up to its first hit. Without one, it gives the last bytes. */
export async function search(chunks: Chunks, test: ByteTest): Promise<{ found: boolean; tail: Buffer }> {
  let before: Buffer = Buffer.alloc(0);
  let last: Buffer = before;
  for await (const chunk of chunks) {
    before = last.length < PAGE_REACH ? Buffer.concat([before.subarray(-PAGE_REACH), last]) : last;
    last = chunk;
    const seam = Buffer.concat([before.subarray(-PAGE_REACH), last.subarray(0, PAGE_REACH)]);
    if (test(seam) || test(last)) return { found: true, tail: last };
  }
  return { found: false, tail: Buffer.concat([before, last]) };
}

function looksNear(bytes: Buffer, next: (bytes: Buffer, from: number) => number): boolean {
  for (let at = next(bytes, 0); at !== -1; at = next(bytes, at + REACH)) {
    const near = bytes.subarray(Math.max(at - REACH, 0), at + 2 * REACH);
    const raw = near.toString('latin1');
    // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal escape begins with one
    const mayBeDisguised = /\x1b|\\u00[14-7]/.test(raw) || WORDS.test(raw);
    if (mayBeDisguised && (mayHoldTag(raw) || mayHoldTag(cleanText(unescapeJson(decode(near)))))) return true;
  }
  return false;
}

function fromEntity(_entity: string, code: string): string {
  return String.fromCharCode(Number(`0${code}`));
}
