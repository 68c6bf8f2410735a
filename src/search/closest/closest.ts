// The likeliest answers to a query that few savepoints match exactly.

import { SOFT_HYPHEN, tokensOf } from '../../common/words/tokens.js';
import { holdersOf, narrow } from '../exact.js';
import { type Pattern, parseQuery, type Query, type Term, without } from '../query.js';
import { type Hit, rank, rarity } from '../ranking.js';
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

const EVERYDAY_WEIGHT = 0.6;
/** A hit must have this share of the query's words, with rare words counting for more. */
const MIN_COVERAGE = 0.2;
/** And it must score this share of the best. */
const MIN_SHARE = 0.3;
/** Each word costs several searches, so only the start of a pasted page is read. */
const MAX_WORDS = 32;
/** Twice as many as are shown, since a first guess at a half-remembered query is a rough one. */
const MAX_READ = 20;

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
    readQueryWords(words.slice(0, MAX_WORDS), index),
  ]);
  // A date's words may be in the text too, as in "the 2017 roadmap", but a savepoint loses nothing by lacking them.
  const dateWords = new Set(tokensOf(period?.written ?? '').map(({ word }) => word));
  const others = all.filter(({ word }) => !dateWords.has(word));
  // "What did we decide last autumn" asks only for a time.
  const asked = period && others.every(({ isEveryday }) => isEveryday) ? [] : others;
  const total = index.sizes.length;
  const coverageOf = coverageAmong(asked, total);
  const hasQuote = binding.terms.some(({ isExcluded }) => !isExcluded);

  const candidates = narrow(allowed.hits, query);
  const near = candidates.flatMap(({ number, card }) => {
    const coverage =
      asked.length > 0
        ? coverageOf(number)
        : Number(card.day !== null && period?.includes(new Date(card.day)) === true);
    return coverage < MIN_COVERAGE && !hasQuote ? [] : { number, card, score: preferenceFor(card.day, period) };
  });
  const ranked = (asked.length > 0 ? all : []).map((word) => ({
    worth: worthOf(word, total),
    readings: word.readings,
  }));
  const hits = await rank(near, [...allowed.words, ...ranked], index, MAX_READ);
  const byWords = hits.filter(({ score }) => score >= (hits[0]?.score ?? 0) * MIN_SHARE);
  const question = without(query, [...query.filters, ...query.terms.filter(({ isExcluded }) => isExcluded)]);
  const meant = asked.length > 0 ? await closenesses?.(question) : undefined;

  return {
    hits: meant ? fuse(candidates, byWords, meant, period) : byWords,
    patterns: [...binding.terms, ...asked.flatMap(({ readings }) => readings.map(({ pattern }) => pattern))],
    corrections: [
      ...new Map(asked.flatMap(({ correction }) => (correction ? [[correction.written, correction]] : []))).values(),
    ],
  };
}

/** Makes a function that says how much of the query a savepoint has, from 0 to 1. It is 0 if it has only the everyday ones. */
function coverageAmong(asked: QueryWord[], total: number): (number: number) => number {
  const worths = asked.map((word) => worthOf(word, total));
  const whole = worths.reduce((sum, worth) => sum + worth, 0);
  const telling = asked.some(({ isEveryday }) => !isEveryday) ? asked.filter(({ isEveryday }) => !isEveryday) : asked;
  return (number) => {
    if (!telling.some(({ holders }) => holders.has(number))) return 0;
    return asked.reduce((sum, { holders }, at) => sum + (holders.has(number) ? (worths[at] ?? 0) : 0), 0) / whole;
  };
}

/** A word that no savepoint has may be only the reader's way of putting it, so it counts as fairly common. */
function worthOf({ isEveryday, holders }: QueryWord, total: number): number {
  return (isEveryday ? EVERYDAY_WEIGHT : 1) * rarity(holders.size || total / 20, total);
}
