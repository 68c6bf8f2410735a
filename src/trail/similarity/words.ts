import { stemmer } from 'stemmer';
import { EVERYDAY_WORDS, NUMBER_WORDS, STOP_WORDS } from '../../common/words/lists.js';

export interface Word {
  /** As it was written. */
  text: string;
  stem: string;
  /** An everyday word, a small number or a sign such as `%`. */
  isWeak: boolean;
}

export type WordReader = (text: string) => Word[];

/** Most words are like this, and skip the Unicode patterns, which are much slower. */
const ENGLISH_WORD = /^[a-z]{2,}$/i;
const TOKEN = /\d+(?:[.,:]\d+)+|[\p{L}\p{N}\p{M}]+|[\p{Sc}%°]/gu;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const EVERYDAY_STEMS = new Set(EVERYDAY_WORDS.map(stemmer));

/** Makes a function that gives the words of a text that could name its subject. It stems each spelling once. */
export function wordReader(): WordReader {
  const seen = new Map<string, Word[]>();
  return (text) => {
    const words: Word[] = [];
    for (const chunk of text.split(' ')) {
      let known = seen.get(chunk);
      if (!known) {
        known = wordsIn(chunk);
        seen.set(chunk, known);
      }
      for (const word of known) words.push(word);
    }
    return words;
  };
}

function wordsIn(chunk: string): Word[] {
  const tokens = ENGLISH_WORD.test(chunk) ? [chunk] : (chunk.match(TOKEN) ?? []).flatMap(split).filter(isTelling);
  return tokens.filter((token) => !STOP_WORDS.has(token.toLowerCase())).map(toWord);
}

let segmenter: Intl.Segmenter | undefined;

function split(token: string): string[] {
  if (!UNSPACED_SCRIPT.test(token)) return [token];
  // The locale is fixed so that the machine's changes nothing. The script chooses the dictionary.
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return Array.from(segmenter.segment(token), ({ segment }) => segment);
}

/** Lone letters say nothing, and Japanese writes its grammar in hiragana. */
function isTelling(text: string): boolean {
  return /^\p{sc=Han}$/u.test(text) || !/^(?:\p{L}|\p{sc=Hiragana}+)$/u.test(text);
}

function toWord(text: string): Word {
  const stem = stemOf(text.toLowerCase());
  return { text, stem, isWeak: stem.length === 1 || /^\d\d$/.test(stem) || EVERYDAY_STEMS.has(stem) };
}

/** There is a stemmer for English only. In other scripts, a word's opening stands in for its stem. */
function stemOf(word: string): string {
  if (NUMBER_WORDS.has(word)) return String(NUMBER_WORDS.get(word));
  if (ENGLISH_WORD.test(word)) return stemmer(word);
  if (/^\p{sc=Hangul}/u.test(word)) return word.slice(0, 2);
  if (/^[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(word)) return word.slice(0, Math.min(5, Math.max(4, word.length - 1)));
  return /^\p{sc=Latin}/u.test(word) ? stemmer(word.normalize('NFD').replace(/\p{M}/gu, '')) : word;
}
