// Exact matches: the savepoints that answer every part of a query.

import { typedNumber } from '../common/record-number.js';
import { isId, tokensOf } from '../common/words/tokens.js';
import { filterTest } from './filters.js';
import { formsOf } from './forms.js';
import { type Pattern, type Query, without } from './query.js';
import { numberPassage } from './record-number.js';
import type { Card, Index, Scores } from './types.js';

export const SORTS = ['best', 'newest', 'oldest'] as const;
export type Sort = (typeof SORTS)[number];

export interface Hit {
  number: number;
  card: Card;
  score: number;
  isCloseInMeaning?: boolean;
}

const IN_A_ROW = 1.25;

/** The savepoints that answer a query, best first. */
export async function search(query: Query, index: Index): Promise<Hit[]> {
  return narrow(await matchTerms(query, index), query, 'best');
}

/** The savepoints that answer a query's words, before its filters. Facets are counted from these. */
export async function matchTerms(query: Query, index: Index): Promise<Hit[]> {
  if (query.terms.length + query.filters.length === 0) return [];
  const hits = await holdersOf(query, index);
  const number = typedNumber(without(query, query.filters));
  if (number !== undefined) return withRecordFirst(number, hits, query, index);
  const wanted = query.terms.filter((term) => !term.isExcluded);
  if (wanted.length < 2 || hits.length < 2) return hits;
  const inARow = await index.findPhrase(wanted.flatMap((term) => term.words));
  return hits.map((hit) => (inARow.has(hit.number) ? { ...hit, score: hit.score * IN_A_ROW } : hit));
}

/** The record with this number, however it was typed, and then those that mention it. */
async function withRecordFirst(number: number, hits: Hit[], { filters }: Query, index: Index): Promise<Hit[]> {
  const records = await index.findPhrase(tokensOf(numberPassage(number).text).map(({ word }) => word));
  const scores = new Map(hits.map((hit) => [hit.number, hit.score]));
  const top = 2 * hits.reduce((best, { score }) => Math.max(best, score), 1);
  for (const record of records.keys()) scores.set(record, top);
  const all = await holdersOf({ text: '', terms: [], filters }, index);
  return all.filter((hit) => scores.has(hit.number)).map((hit) => ({ ...hit, score: scores.get(hit.number) ?? 0 }));
}

/** The savepoints that hold every wanted term and no excluded one: all of them, if there are no terms. */
export async function holdersOf({ terms, filters }: Query, index: Index): Promise<Hit[]> {
  const cards = await index.cards(filters.some(({ field }) => field === 'keyword'));
  let hits = cards.map((card, number) => ({ number, card, score: 0 }));
  // Long words are mostly rare, and once nothing is left the costly common ones need not be asked for.
  for (const term of terms.toSorted((a, b) => b.words.join().length - a.words.join().length)) {
    if (hits.length === 0) break;
    const scores = await scoresOf(term, index);
    hits = hits.filter(({ number }) => scores.has(number) !== term.isExcluded);
    for (const hit of hits) hit.score += scores.get(hit.number) ?? 0;
  }
  return hits;
}

/** Applies a query's filters and an order. The hits come newest first, and ties keep that order. */
export function narrow(hits: Hit[], { filters }: Query, sort: Sort): Hit[] {
  const passes = filterTest(filters);
  const kept = hits.filter(({ card }) => passes(card));
  if (sort === 'best') return kept.sort((a, b) => b.score - a.score);
  if (sort === 'newest') return kept;
  return [...kept.filter(({ card }) => card.day).reverse(), ...kept.filter(({ card }) => !card.day)];
}

/** The savepoints that hold a pattern in any of its forms. */
export async function scoresOf(pattern: Pattern, index: Index): Promise<Scores> {
  const { word, root, likeness } = formsOf(pattern);
  if (isId(word)) return index.findPhrase(pattern.words);
  const forms = (await index.wordsStarting(root ?? word)).filter(likeness);
  if (pattern.words.length === 1) return index.findWord(word, forms);
  return bestScores(await Promise.all(forms.map((form) => index.findPhrase(pattern.words.with(-1, form)))));
}

export function bestScores(all: Scores[]): Scores {
  const best: Scores = new Map();
  for (const scores of all) {
    for (const [number, score] of scores) best.set(number, Math.max(best.get(number) ?? 0, score));
  }
  return best;
}

/** BM25's inverse document frequency, as Pagefind works it out. */
export function rarity(having: number, total: number): number {
  return Math.log(1 + (total - having + 0.5) / (having + 0.5));
}
