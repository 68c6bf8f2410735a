// Exact matches: the savepoints that answer every part of a query.

import { typedNumber } from '../common/record-number.js';
import { tokensOf } from '../common/words/tokens.js';
import { filterTest } from './filters.js';
import { findLabelled } from './labels.js';
import { type Query, without } from './query.js';
import { type Hit, type RankedWord, rank, rarity } from './ranking.js';
import { readingOf } from './readings.js';
import { numberPassage } from './record-number.js';
import { CONVERSATION, type Index } from './types.js';

export const SORTS = ['best', 'newest', 'oldest'] as const;
export type Sort = (typeof SORTS)[number];

export interface Matches {
  /** Newest first. */
  hits: Hit[];
  /** What to rank them by. */
  words: RankedWord[];
}

const IN_A_ROW = 1.25;
const NAMED_RECORD = 1000;
/** As many as the page fetches anyway, to show them. */
const MAX_READ = 10;

/** The savepoints that answer a query, newest first. */
export async function search(query: Query, index: Index): Promise<Hit[]> {
  return narrow((await matchTerms(query, index)).hits, query);
}

/** The savepoints that answer a query's words, before its filters. Facets are counted from these. */
export async function matchTerms(query: Query, index: Index): Promise<Matches> {
  if (query.terms.length + query.filters.length === 0) return { hits: [], words: [] };
  const { hits, words } = await holdersOf(query, index);
  const scores = new Map(hits.map(({ number }) => [number, 1]));
  const wanted = query.terms.filter((term) => !term.isExcluded);
  if (wanted.length > 1 && hits.length > 1) {
    const inARow = await index.findPhrase(wanted.flatMap((term) => term.words));
    for (const [number, section] of inARow)
      if (section !== CONVERSATION && scores.has(number)) scores.set(number, IN_A_ROW);
  }

  const excluded = query.terms.filter((term) => term.isExcluded);
  const text = without(query, [...query.filters, ...excluded]);
  for (const number of await findLabelled(text, index)) scores.set(number, scores.get(number) ?? 1);
  for (const number of await findRecords(text, index)) scores.set(number, NAMED_RECORD);
  const allowed = (await holdersOf({ ...query, terms: scores.size > 0 ? excluded : [] }, index)).hits;
  return {
    hits: allowed.flatMap((hit) => (scores.has(hit.number) ? { ...hit, score: scores.get(hit.number) ?? 1 } : [])),
    words,
  };
}

/** The records with this number, however it was typed. */
async function findRecords(text: string, index: Index): Promise<Iterable<number>> {
  const number = typedNumber(text);
  if (number === undefined) return [];
  return (await index.findPhrase(tokensOf(numberPassage(number).text).map(({ word }) => word))).keys();
}

/** The savepoints that hold every wanted term and no excluded one: all of them, if there are no terms. */
export async function holdersOf({ terms, filters }: Query, index: Index): Promise<Matches> {
  const cards = await index.cards(filters.some(({ field }) => field === 'keyword'));
  let hits = cards.map((card, number) => ({ number, card, score: 1 }));
  const words: RankedWord[] = [];
  // Long words are mostly rare, and once nothing is left the costly common ones need not be asked for.
  for (const term of terms.toSorted((a, b) => b.words.join().length - a.words.join().length)) {
    if (hits.length === 0) break;
    const reading = await readingOf(term, index);
    hits = hits.filter(({ number }) => reading.places.has(number) !== term.isExcluded);
    // A whole conversation would make a word seem common among its many savepoints.
    const holders = [...reading.places.values()].filter((section) => section !== CONVERSATION);
    if (!term.isExcluded) words.push({ worth: rarity(holders.length, cards.length), readings: [reading] });
  }
  return { hits, words };
}

export function narrow(hits: Hit[], { filters }: Query): Hit[] {
  const passes = filterTest(filters);
  return hits.filter(({ card }) => passes(card));
}

/** The hits come newest first, and ties keep that order. */
export async function sorted({ hits, words }: Matches, sort: Sort, index: Index): Promise<Hit[]> {
  if (sort === 'best') return rank(hits, words, index, MAX_READ);
  if (sort === 'newest') return hits;
  return [...hits.filter(({ card }) => card.day).reverse(), ...hits.filter(({ card }) => !card.day)];
}
