import type { Savepoint } from './types.js';
import type { Word, WordReader } from './words.js';

export interface Term {
  word: Word;
  /** How surely it names what the savepoint is about: 1 for a word of the headline. */
  weight: number;
}

/** What a savepoint is about. It comes from the tag alone, so the text published around it changes nothing. */
export interface Subject {
  savepoint: Savepoint;
  /** One for each stem. */
  terms: Term[];
  /** 1 for a text of the usual length, and slowly more for a longer one. */
  length: number;
}

const WEIGHTS = { keyword: 1.3, headline: 1, context: 0.55, body: 0.4, weakWord: 0.4 };
const MAX_FIELD_LENGTH = 500;
/** The weights of a short headline and its keywords add up to about this. */
const USUAL_SIZE = 6;

export function subjectOf(savepoint: Savepoint, wordsOf: WordReader): Subject {
  const terms = new Map<string, Term>();
  let size = 0;
  function add(text: string | null, fieldWeight: number, weakWeight = fieldWeight * WEIGHTS.weakWord): void {
    for (const word of wordsOf(text?.slice(0, MAX_FIELD_LENGTH) ?? '')) {
      const weight = word.isWeak ? weakWeight : fieldWeight;
      const before = terms.get(word.stem)?.weight ?? 0;
      if (weight <= before) continue;
      terms.set(word.stem, { word, weight });
      size += weight - before;
    }
  }
  // An author who makes a keyword of an everyday word means it.
  add(savepoint.keywords.join(' '), WEIGHTS.keyword, WEIGHTS.headline);
  add(savepoint.headlineIsDerived ? null : savepoint.headline, WEIGHTS.headline);
  add(savepoint.context, WEIGHTS.context);
  add(savepoint.body, WEIGHTS.body);
  return { savepoint, terms: [...terms.values()], length: (size / USUAL_SIZE) ** 0.3 };
}

/** 1 for a term that one of `total` things has, falling towards 0 as they all have it. */
export function rarity(having: number, total: number): number {
  // Among a handful, no word has had the chance to prove common.
  const pool = Math.max(total, 8);
  return Math.log(1 + pool / having) / Math.log(1 + pool);
}

/** Long texts share words by chance, so what they share counts for less. */
export function lengthPenalty(a: Subject, b: Subject): number {
  return Math.max(0.93, a.length * b.length);
}
