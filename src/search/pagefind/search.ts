// Asks Pagefind, and keeps its false hits out. Left to itself it answers "orchid" with "or", and "plate" with "plateau".

import { memoize } from '../../common/memoize.js';
import { bestScores, rarity } from '../exact.js';
import { forIndex, type StoredResult } from '../index-format.js';
import type { Scores } from '../types.js';
import { type Fragment, readFragment } from './fragment.js';

interface Pagefind {
  search(
    query: string | null,
    options?: object,
  ): Promise<{ results: { id: string; score: number; words: number[]; data(): Promise<Fragment> }[] }>;
}

/** A match in the title adds what a long record cannot dilute. The other weights are in the records. */
const RANKING = { metaWeights: { title: 1, date: 0, aliases: 0 } };
/** About how many words a savepoint's own fields have. They come first in its record. */
const OWN_WORDS = 30;

export async function startPagefind(basePath: string) {
  const { createInstance } = await import(/* @vite-ignore */ `${basePath}pagefind.js`);
  // Its worker is a second copy of its code to download.
  const pagefind: Pagefind = createInstance({ basePath, ranking: RANKING, noWorker: true });
  const all = await pagefind.search(null, { sort: { date: 'desc' } });
  // No two records have the same date key, so this order is that of the savepoints' numbers.
  const numbers = new Map(all.results.map(({ id }, number) => [id, number]));

  const ask = memoize(async (query: string) => {
    const { results } = await pagefind.search(query);
    // A result with no words matched only in its metadata.
    const hits = results.filter(({ words }) => words.length > 0);
    return {
      rarity: rarity(results.length, numbers.size),
      hits: hits.map(({ id, score, words: [first = 0] }) => ({ number: numbers.get(id) ?? -1, score, first })),
    };
  });

  /** Pagefind scores all phrases alike, so one counts for more the earlier it stands in its record. */
  async function findPhrase(words: string[]): Promise<Scores> {
    const { rarity, hits } = await ask(`"${words.map(forIndex).join(' ')}"`);
    return new Map(hits.map(({ number, first }) => [number, rarity * (0.8 + OWN_WORDS / (OWN_WORDS + first))]));
  }

  /** Pagefind's scores for the words that start this way, without the part that their rarity plays. */
  async function findStart(start: string): Promise<Scores> {
    const { rarity, hits } = await ask(forIndex(start));
    // Pagefind takes a file that it could not fetch for an absence of matches.
    if (hits.length === 0) throw new Error('A part of the index could not be fetched.');
    return new Map(hits.map(({ number, score }) => [number, score / rarity]));
  }

  /** Only known words are asked for, so Pagefind never falls back to a shorter one. */
  async function findWord(forms: string[], vocabulary: string[]): Promise<Scores> {
    const wanted = new Set(forms);
    const overreaching = forms.filter((form) => vocabulary.some((word) => word.startsWith(form) && !wanted.has(word)));
    const safe = forms.filter((form) => !overreaching.includes(form));
    const starts = safe.filter((form) => !safe.some((other) => other !== form && form.startsWith(other)));
    const checked = overreaching.map(async (form): Promise<Scores> => {
      const [scores, holders] = await Promise.all([findStart(form), findPhrase([form])]);
      return new Map([...scores].filter(([number]) => holders.has(number)));
    });
    // The forms are one word, and as rare as they are together.
    const best = bestScores(await Promise.all([...starts.map(findStart), ...checked]));
    const together = rarity(best.size, numbers.size);
    return new Map(Array.from(best, ([number, score]) => [number, score * together]));
  }

  async function result(number: number): Promise<StoredResult> {
    const record = all.results[number];
    if (!record) throw new Error('A part of the index is damaged.');
    return readFragment(await record.data());
  }

  return { findWord, findPhrase, result };
}
