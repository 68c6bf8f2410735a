// Reads each word of a half-remembered query in every way that it may have been meant.
import { EVERYDAY_WORDS, STOP_WORDS } from '../../common/words/lists.js';
import { stemOf } from '../../common/words/tokens.js';
import { bestScores, scoresOf } from '../exact.js';
import type { Pattern } from '../query.js';
import type { Index, Interpretation, Scores } from '../types.js';
import { nearestSpellings, otherSpellingsOf, splitsOf } from './spelling.js';

export interface QueryWord {
  word: string;
  /** It could be in a question on any subject, as "use" or "decided" could. */
  isEveryday: boolean;
  scores: Scores;
  /** The readings that found something. */
  patterns: Pattern[];
  /** How it was read, when it found nothing as it was written. */
  correction: Interpretation | undefined;
}

const QUESTION_WORDS = 'agree choice choose chose chosen happen pick reason remember settle talk'.split(' ');
const EVERYDAY_STEMS = new Set([...EVERYDAY_WORDS, ...QUESTION_WORDS].map(stemOf));
const WEIGHTS = { asWritten: 1, split: 1, joined: 0.8, respelled: 0.8 };
const MOST_SPELLINGS = 2;
const SHORTEST_RESPELLED = 5;

/** @param words In the order of the query, since neighbours may be one word. */
export async function readQueryWords(words: string[], index: Index): Promise<QueryWord[]> {
  const places = [...words.entries()].filter(([at, word]) => !STOP_WORDS.has(word) && words.indexOf(word) === at);
  return Promise.all(places.map(([at, word]) => readQueryWord(word, [words[at - 1], words[at + 1]], index)));
}

async function readQueryWord(word: string, [previous, next]: (string | undefined)[], index: Index): Promise<QueryWord> {
  async function read(words: string[], weight: number, written = word) {
    const pattern = { words, isExact: false, isExcluded: false };
    const scores = new Map(Array.from(await scoresOf(pattern, index), ([number, score]) => [number, score * weight]));
    return scores.size > 0 ? [{ pattern, scores, written }] : [];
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
    const spellings = nearestSpellings(word, await index.spellingsNear(word)).slice(0, MOST_SPELLINGS);
    for (const spelling of spellings) readings.push(...(await read([spelling], WEIGHTS.respelled)));
  }

  const [first] = asWritten.length > 0 ? [] : readings;
  return {
    word,
    isEveryday,
    scores: bestScores(readings.map(({ scores }) => scores)),
    patterns: readings.map(({ pattern }) => pattern),
    correction: first && { kind: 'spelling', written: first.written, as: first.pattern.words.join(' ') },
  };
}
