// An id is a hash of a savepoint's words and date, so a correction changes it. A fingerprint survives one.
import { crc32 } from 'node:zlib';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { normalizeForId } from '../../../plugins/remark-savepoint/syntax.js';
import { EVERYDAY_WORDS, STOP_WORDS } from '../../common/words/lists.js';
import type { Fingerprint } from '../../store/entries.js';

export type Traits = Pick<Fingerprint, 'time' | 'day' | 'headline' | 'context' | 'words'>;

/** A mended typo leaves most words as they were. */
const MAX_WORDS = 0.5;
/** In another file, and with no other sign, it must leave nearly all. */
const NEARLY_ALL = 0.7;

export function traitsOf({
  timestamp,
  headline,
  headlineIsDerived,
  context,
  body,
}: Omit<SavepointRecord, 'publish'>): Traits {
  const words = headlineIsDerived ? [] : (plain(headline).match(/[\p{L}\p{N}]+/gu) ?? []);
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return {
    time: checksum(timestamp?.includes('T') ? timestamp : null),
    day: checksum(timestamp?.slice(0, 10)),
    headline: checksum(words.join(' ')),
    context: checksum(context ?? body),
    // Hundreds of words share each byte, so these give none away.
    words: [...new Set((telling.length > 0 ? telling : words).map((word) => checksum(word)?.slice(-2)))]
      .sort()
      .join(''),
  };
}

/**
 * How strongly two savepoints look like one, before and after a correction. Zero when they do not.
 * @param isSameSource In one file, less is enough.
 */
export function likeness(was: Traits, now: Traits, isSameSource: boolean): number {
  const same = (trait: keyof Traits) => was[trait] !== undefined && was[trait] === now[trait];
  const shared = sharedShare(was.words, now.words);
  const signs = [same('day'), same('context'), shared >= MAX_WORDS].filter(Boolean).length;
  const isAlike = isSameSource
    ? same('time') || same('context') || shared >= MAX_WORDS
    : same('headline') || signs >= 2 || shared >= NEARLY_ALL;
  return isAlike ? signs + shared + Number(same('time')) + Number(same('headline')) : 0;
}

export function sharesMostWords(was: Traits, now: Traits): boolean {
  return sharedShare(was.words, now.words) >= MAX_WORDS;
}

/** An everyday word, such as "use", does not count. */
export function sharesAnyWord(was: Traits, now: Omit<SavepointRecord, 'publish'>): boolean {
  const headline = now.headline.replace(/[\p{L}\p{N}]+/gu, (word) =>
    EVERYDAY_WORDS.includes(plain(word)) ? '' : word,
  );
  return sharedShare(was.words, traitsOf({ ...now, headline }).words) > 0;
}

function sharedShare(a: string, b: string): number {
  const [one, other] = [a, b].map((bytes): string[] => bytes.match(/../g) ?? []) as [string[], string[]];
  return one.filter((byte) => other.includes(byte)).length / Math.max(one.length, other.length, 1);
}

function checksum(text: string | null | undefined): string | undefined {
  return text ? crc32(plain(text)).toString(16).padStart(8, '0') : undefined;
}

function plain(text: string): string {
  return normalizeForId(text).toLowerCase();
}
