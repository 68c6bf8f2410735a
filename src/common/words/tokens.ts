// What a word is, for search and for links alike.
import { stemmer } from 'stemmer';

export interface Token {
  word: string;
  /** `readTrail` is also "read trail", and `v3.2` is also "3.2". */
  parts: string[];
  start: number;
  end: number;
}

/** Stands in a list of words where a phrase must not run on. */
export const BREAK = '.';

export const SOFT_HYPHEN = '\u00ad';

const LONGEST_WORD = 64;
const ID = String.raw`(?:\d{4}-\d\d-\d\d|undated)-[\da-f]{10}\b`;
/** Scripts that put no spaces between words, or none before their endings. Each character counts as a word. */
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const LETTERS = String.raw`(?!${UNSPACED})[\p{L}\p{N}](?:(?!${UNSPACED})[\p{L}\p{N}\p{M}]|(?<=\d)\.(?=\d))*`;
const LANGUAGE_SIGN = String.raw`(?:(?<=[a-zA-Z])(?:\+\+|#(?!\d))(?![a-zA-Z]))?`;
const TOKEN = new RegExp(
  String.raw`${ID}|${LETTERS}${LANGUAGE_SIGN}|${UNSPACED}[\p{M}\u1160-\u11ff\uff9e\uff9f]*|\p{Extended_Pictographic}`,
  'gu',
);
/** Most of what lies between two spaces is like this, and skips the Unicode patterns, which are much slower. */
export const PLAIN_WORD = '([A-Za-z][a-z]{0,40})[.,;:!?)]*';
const PLAIN_TEXT = new RegExp(`^${PLAIN_WORD}$`);
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const BEYOND_ASCII = /[^\0-\x7f]+/g;
/** Letters that Unicode does not take apart into a base and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

export function tokensOf(text: string): Token[] {
  const plain = PLAIN_TEXT.exec(text)?.[1];
  if (plain) return [{ word: plain.toLowerCase(), parts: [], start: 0, end: plain.length }];
  return Array.from(text.matchAll(TOKEN), ({ 0: written, index }) => ({
    word: wordOf(written),
    parts: partsOf(written).map(wordOf),
    start: index,
    end: index + written.length,
  }));
}

/** Without case or accents. */
export function fold(text: string): string {
  return text.toLowerCase().replace(BEYOND_ASCII, (run) =>
    run
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\u0300-\u036f\ufe0f]/g, '')
      .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter),
  );
}

/** There is a stemmer for English only. */
export function stemOf(word: string): string {
  return /^[a-z]+$/.test(word) ? stemmer(word) : word;
}

export function isId(word: string): boolean {
  return word.includes('-');
}

function wordOf(written: string): string {
  return fold(written).slice(0, LONGEST_WORD);
}

function partsOf(written: string): string[] {
  if (/^v\d+\.\d/i.test(written)) return [written.slice(1)];
  // A longer run is a key or an encoded file, whose humps mean nothing.
  const parts = written.length > LONGEST_WORD ? [] : written.split(HUMP);
  return parts.length > 1 ? parts : [];
}
