// The likeliest answers to a query that few savepoints match exactly.

import { SOFT_HYPHEN, tokensOf } from '../../common/words/tokens.js';
import { type Hit, holdersOf, narrow, rarity } from '../exact.js';
import { type Pattern, parseQuery, type Query, type Term, without } from '../query.js';
import type { Index, Interpretation } from '../types.js';
import { type Period, preferenceFor } from './date-words.js';
import { type Closenesses, fuse } from './fuse.js';
import { type QueryWord, readQueryWords } from './query-words.js';

export interface Closest {
  /** Best first. Exact matches are among them. */
  hits: Hit[];
  /** What to mark in them. */
  patterns: Pattern[];
  corrections: Interpretation[];
}

const EVERYDAY_WEIGHT = 0.4;
/** A hit must have this share of the query's words, with rare words counting for more. */
const LEAST_COVERAGE = 0.2;
/** And it must score this share of the best. */
const LEAST_SHARE = 0.3;
/** Each word costs several searches, so only the start of a pasted page is read. */
const MOST_WORDS = 32;

export const isLoose = ({ isExact, isExcluded }: Term) => !isExact && !isExcluded;

export async function findClosest(
  written: Query,
  index: Index,
  period: Period | undefined,
  closenesses?: Closenesses,
): Promise<Closest> {
  const query = parseQuery(written.text.replaceAll(SOFT_HYPHEN, ''));
  const words = query.terms.filter(isLoose).flatMap((term) => term.words);
  if (words.length === 0) return { hits: [], patterns: [], corrections: [] };

  const binding = { ...written, terms: written.terms.filter((term) => !isLoose(term)) };
  const [allowed, all] = await Promise.all([
    holdersOf(binding, index),
    readQueryWords(words.slice(0, MOST_WORDS), index),
  ]);
  // A date's words may be in the text too, as in "the 2017 roadmap", but a savepoint loses nothing by lacking them.
  const dateWords = new Set(tokensOf(period?.written ?? '').map(({ word }) => word));
  const others = all.filter(({ word }) => !dateWords.has(word));
  // "What did we decide last autumn" asks only for a time.
  const asked = period && others.every(({ isEveryday }) => isEveryday) ? [] : others;
  const coverageOf = coverageAmong(asked, (await index.cards(false)).length);
  const hasQuote = binding.terms.some(({ isExcluded }) => !isExcluded);

  const candidates = narrow(allowed, query, 'newest');
  const hits = candidates.flatMap(({ number, card, score }) => {
    const preference = preferenceFor(card.day, period);
    const coverage =
      asked.length > 0
        ? coverageOf(number)
        : Number(card.day !== null && period?.includes(new Date(card.day)) === true);
    if (coverage < LEAST_COVERAGE && !hasQuote) return [];
    const found = all.reduce((sum, word) => sum + weightOf(word) * (word.scores.get(number) ?? 0), score);
    return { number, card, score: (1 + found * Math.sqrt(coverage)) * preference };
  });
  hits.sort((a, b) => b.score - a.score);
  const byWords = hits.filter(({ score }) => score >= (hits[0]?.score ?? 0) * LEAST_SHARE);
  const question = without(query, [...query.filters, ...query.terms.filter(({ isExcluded }) => isExcluded)]);
  const meant = asked.length > 0 ? await closenesses?.(question) : undefined;

  return {
    hits: meant ? fuse(candidates, byWords, meant, period) : byWords,
    patterns: [...binding.terms, ...asked.flatMap(({ patterns }) => patterns)],
    corrections: [
      ...new Map(asked.flatMap(({ correction }) => (correction ? [[correction.written, correction]] : []))).values(),
    ],
  };
}

/** Makes a function that says how much of the query a savepoint has, from 0 to 1. It is 0 if it has only the everyday ones. */
function coverageAmong(asked: QueryWord[], total: number): (number: number) => number {
  // A word that no savepoint has may be only the reader's way of putting it, so it counts as fairly common.
  const worthOf = (word: QueryWord) => weightOf(word) * rarity(word.scores.size || total / 20, total);
  const worths = asked.map(worthOf);
  const whole = worths.reduce((sum, worth) => sum + worth, 0);
  const telling = asked.some(({ isEveryday }) => !isEveryday) ? asked.filter(({ isEveryday }) => !isEveryday) : asked;
  return (number) => {
    if (!telling.some(({ scores }) => scores.has(number))) return 0;
    return asked.reduce((sum, { scores }, at) => sum + (scores.has(number) ? (worths[at] ?? 0) : 0), 0) / whole;
  };
}

function weightOf({ isEveryday }: QueryWord): number {
  return isEveryday ? EVERYDAY_WEIGHT : 1;
}
