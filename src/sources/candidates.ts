// Cheap tests that let nearly all of an archive be passed over. They may say yes wrongly, but never no.
import { cleanText, withoutTerminalEscapes } from './clean-text.js';
import { type Chunks, decode } from './encoding.js';
import { unescapeJson } from './json.js';
import { savepointsOwner } from './project.js';

/** Loose enough for a no-break space in any encoding. */
const WORDS = /savepoint|accepted.{1,12}timeline/i;
const OPENER = /savepoint(?<=(?:<|&(?:amp;)?(?:lt|#0*60|#x0*3c);?)[\s\\/]{0,4}savepoint)|accepted\s+timeline/i;
const ESCAPED_CONTROL_OR_LETTER = /\\u00(?:1b|[4-7])/i;
const FRONT_MATTER = /^(?:\xef\xbb\xbf|\ufeff)?\s*---/;
/** Longer than any opener, however it is disguised. */
const OVERLAP = 2048;

/** For clean text: whether it may hold a tag, a near miss or a checkpoint. */
export function mayHoldTag(text: string): boolean {
  return OPENER.test(text);
}

/** For bytes read as Latin-1, in which an opener may still be escaped as JSON or split by terminal colours. */
export function bytesMayHoldTag(raw: string): boolean {
  if (WORDS.test(raw)) return mayHoldTag(raw) || mayHoldTag(revealed(raw));
  const isDisguised = raw.includes('\x1b') || ESCAPED_CONTROL_OR_LETTER.test(raw);
  return isDisguised && WORDS.test(withoutTerminalEscapes(unescapeJson(raw))) && mayHoldTag(revealed(raw));
}

/** For the bytes of a web page, in which a highlighter may have put each letter in its own element. */
export function pageMayHoldTag(raw: string): boolean {
  if (WORDS.test(raw)) return true;
  const text = raw.replace(/<[^<>]*>/g, '').replace(/&#(x?[\da-f]+);/gi, (_, code) => String.fromCharCode(+`0${code}`));
  return WORDS.test(text.replace(/\s+/g, ' '));
}

/** Whether a note may open with a version 1.0 savepoint, which never uses the word. */
export function mayOpenWithSavepoint(text: string, path: string): boolean {
  const opening = FRONT_MATTER.exec(text);
  if (!opening) return false;
  const end = text.indexOf('\n---', opening[0].length);
  const frontMatter = end === -1 ? text : text.slice(0, end);
  return /category/i.test(frontMatter) && (/timestamp/i.test(frontMatter) || savepointsOwner(path) !== null);
}

/** Searches a stream up to its first hit. */
export async function search(
  chunks: Chunks,
  test: (raw: string) => boolean,
): Promise<{ found: boolean; tail: string }> {
  let [before, last] = ['', ''];
  for await (const chunk of chunks) {
    [before, last] = [last, chunk.toString('latin1')];
    if (test(last) || test(before.slice(-OVERLAP) + last.slice(0, OVERLAP))) return { found: true, tail: '' };
  }
  return { found: false, tail: before + last };
}

function revealed(raw: string): string {
  return cleanText(unescapeJson(decode(Buffer.from(raw, 'latin1'))));
}
