// Reads each word of a half-remembered query in every way that it may have been meant.
import { EVERYDAY_WORDS, STOP_WORDS } from '../../common/words/lists.js';
import { stemOf } from '../../common/words/tokens.js';
import type { Pattern } from '../query.js';
import type { WordForm } from '../ranking.js';
import { readingOf } from '../readings.js';
import { CONVERSATION, type Index, type Interpretation, type Places } from '../types.js';
import { otherSpellingsOf, respellingsOf, splitsOf } from './spelling.js';

export interface QueryWord {
  word: string;
  /** It could be in a question on any subject, as "use" or "decided" could. */
  isEveryday: boolean;
  /** Those that found something. */
  readings: WordForm[];
  /** The numbers of the savepoints that have the word. A shorter word that it starts with is not enough. */
  holders: Set<number>;
  /** How it was read, when it found nothing as it was written. */
  correction: Interpretation | undefined;
}

const QUESTION_WORDS = 'agree choice choose chose chosen happen pick reason remember settle talk'.split(' ');
const EVERYDAY_STEMS = new Set([...EVERYDAY_WORDS, ...QUESTION_WORDS].map(stemOf));
const WEIGHTS = { asWritten: 1, split: 1, joined: 0.8, respelled: 0.8, shortened: 0.4 };
const MAX_SPELLINGS = 2;
const SHORTEST_RESPELLED = 5;
const SHORTEST_START = 4;

/** @param words In the order of the query, since neighbours may be one word. */
export async function readQueryWords(words: string[], index: Index): Promise<QueryWord[]> {
  const places = [...words.entries()].filter(([at, word]) => !STOP_WORDS.has(word) && words.indexOf(word) === at);
  return Promise.all(places.map(([at, word]) => readQueryWord(word, [words[at - 1], words[at + 1]], index)));
}

async function readQueryWord(word: string, [previous, next]: (string | undefined)[], index: Index): Promise<QueryWord> {
  async function read(words: string[], weight: number, written = word, isExact = false) {
    const pattern: Pattern = { words, isExact, isExcluded: false };
    const { places, wholePlaces } = await readingOf(pattern, index);
    const reading = { pattern, weight, written, places: nearTheTag(places), wholePlaces: nearTheTag(wholePlaces) };
    return reading.places.size > 0 ? [reading] : [];
  }

  const isEveryday = EVERYDAY_STEMS.has(stemOf(word));
  const starts = isEveryday ? [] : [word.charAt(0), ...(await index.wordsStarting(word.slice(0, 2)))];
  const pairs = [previous && [previous, word], next && [word, next]].flatMap((pair) => (pair ? [pair] : []));
  const [asWritten = [], ...others] = await Promise.all([
    read([word], WEIGHTS.asWritten),
    ...splitsOf(word, starts).map((pieces) => read(pieces, WEIGHTS.split)),
    ...otherSpellingsOf(word).map((spelling) => read([spelling], WEIGHTS.respelled)),
    ...pairs.map((pair) => read([pair.join('')], WEIGHTS.joined, pair.join(' '))),
  ]);
  const readings = [...asWritten, ...others.flat()];
  // Short words and numbers are one typo away from too many others.
  if (readings.length === 0 && !isEveryday && word.length >= SHORTEST_RESPELLED && !/\d/.test(word)) {
    const spellings = (await respellingsOf(word, index))
      .filter((near) => !STOP_WORDS.has(near))
      .slice(0, MAX_SPELLINGS);
    for (const spelling of spellings) readings.push(...(await read([spelling], WEIGHTS.respelled)));
  }

  const shorter = await Promise.all(
    shorterForms(word, starts).map((form) => read([form], WEIGHTS.shortened, word, true)),
  );

  const [first] = asWritten.length > 0 ? [] : readings;
  return {
    word,
    isEveryday,
    readings: [...readings, ...shorter.flat()],
    holders: new Set(readings.flatMap(({ places }) => [...places.keys()])),
    correction: first && { kind: 'spelling', written: first.written, as: first.pattern.words.join(' ') },
  };
}

/** Such as "postgres" for "postgresql", or "config" for "configuration". */
function shorterForms(word: string, known: string[]): string[] {
  const stem = stemOf(word);
  const isShorter = (own: string) => own.length >= SHORTEST_START && own !== stem && stem.startsWith(own);
  const start = stem.slice(0, SHORTEST_START);
  return /\d/.test(word) ? [] : known.filter((form) => form.startsWith(start) && isShorter(stemOf(form))).sort();
}

/** A site cannot search whole conversations, and so the closest matches leave them out everywhere. */
function nearTheTag(places: Places): Places {
  return new Map([...places].filter(([, section]) => section !== CONVERSATION));
}
