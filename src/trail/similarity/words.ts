import { memoize, once } from '../../common/memoize.js';
import { EVERYDAY_WORDS, NUMBER_WORDS, STOP_WORDS } from '../../common/words/lists.js';
import { fold, stemOf, tokensOf, UNSPACED } from '../../common/words/tokens.js';

export interface Word {
  /** As it was written. */
  text: string;
  stem: string;
  /** An everyday word, a small number or a unit such as `%`. */
  isWeak: boolean;
}

export type WordReader = (text: string) => Word[];

const EVERYDAY_STEMS = new Set(EVERYDAY_WORDS.map(stemOf));
const UNSPACED_RUN = new RegExp(String.raw`((?:${UNSPACED}\p{M}*)+)`, 'u');
/** Lone letters and pictures say nothing, and Japanese writes its grammar in hiragana. */
const NO_SUBJECT = /^(?:(?!\p{sc=Han})[\p{L}\p{Extended_Pictographic}]|\p{sc=Hiragana}+)$/u;
/** No search is for these, but two savepoints that both give a price or a share have something in common. */
const UNIT = /[\p{Sc}%°]/gu;
/** The locale is fixed so that the machine's changes nothing. The script chooses the dictionary. */
const segmenter = once(() => new Intl.Segmenter('en', { granularity: 'word' }));

/** Makes a function that gives the words of a text that could name its subject. It stems each spelling once. */
export function wordReader(): WordReader {
  const wordsIn = memoize((chunk: string) =>
    [...split(chunk), ...(chunk.match(UNIT) ?? [])]
      .filter((text) => !NO_SUBJECT.test(text) && !STOP_WORDS.has(text.toLowerCase()))
      .map(toWord),
  );
  return (text) => {
    const words: Word[] = [];
    for (const chunk of text.split(' ')) for (const word of wordsIn(chunk)) words.push(word);
    return words;
  };
}

/** Search finds unspaced text by its runs of characters. One character names no subject, so a dictionary divides it. */
function split(chunk: string): string[] {
  return chunk
    .split(UNSPACED_RUN)
    .flatMap((piece, at) =>
      at % 2 === 1
        ? Array.from(segmenter().segment(piece), ({ segment }) => segment)
        : tokensOf(piece).map(({ start, end }) => piece.slice(start, end)),
    );
}

function toWord(text: string): Word {
  const stem = subjectStemOf(text);
  return { text, stem, isWeak: stem.length === 1 || /^\d\d$/.test(stem) || EVERYDAY_STEMS.has(stem) };
}

/** Where there is no stemmer, a word's opening stands in for its stem. */
function subjectStemOf(text: string): string {
  if (/^\p{sc=Hangul}/u.test(text)) return text.slice(0, 2);
  const word = fold(text);
  if (/^[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(word)) return word.slice(0, Math.min(5, Math.max(4, word.length - 1)));
  return String(NUMBER_WORDS.get(word) ?? stemOf(word));
}
