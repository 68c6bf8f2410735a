// The one matcher. The browser and the terminal differ only in the index that they hand it.
import { filterTest } from './filters.js';
import { formsOf } from './forms.js';
import type { Query, Term } from './query.js';
import { type Card, type Index, SECTIONS } from './types.js';

export const SORTS = ['best', 'newest', 'oldest'] as const;
export type Sort = (typeof SORTS)[number];

export interface Hit {
  number: number;
  card: Card;
  score: number;
}

/** Each section is worth twice the next, and the bonuses are small enough to settle only ties. */
const SECTION_SCORES = SECTIONS.map((_, place) => 2 ** (SECTIONS.length - place));
const SAME_WORD_BONUS = 0.001;
const IN_A_ROW_BONUS = 0.1;

/** The savepoints that answer a query, in order. */
export async function search(query: Query, index: Index, sort: Sort = 'best'): Promise<Hit[]> {
  return narrow(await matchTerms(query, index), query, sort);
}

/** The savepoints that answer a query's words, before its filters. Facets are counted from these. */
export async function matchTerms({ terms, filters }: Query, index: Index): Promise<Hit[]> {
  if (terms.length + filters.length === 0) return [];
  const wanted = terms.filter((term) => !term.isExcluded);
  const [cards, required, excluded, inARow] = await Promise.all([
    index.cards(filters.some(({ field }) => field === 'keyword')),
    Promise.all(wanted.map((term) => scoresOf(term, index))),
    Promise.all(terms.filter((term) => term.isExcluded).map((term) => scoresOf(term, index))),
    wanted.length > 1 ? index.find(wanted.flatMap((term) => term.words)) : undefined,
  ]);

  return cards.flatMap((card, number) => {
    const isIn = (scores: Map<number, number>) => scores.has(number);
    if (!required.every(isIn) || excluded.some(isIn)) return [];
    const bonus = inARow?.has(number) ? IN_A_ROW_BONUS : 0;
    return { number, card, score: required.reduce((sum, scores) => sum + (scores.get(number) ?? 0), bonus) };
  });
}

/** Applies a query's filters and an order to hits that are newest first, as ties then stay. */
export function narrow(hits: Hit[], { filters }: Query, sort: Sort): Hit[] {
  const passes = filterTest(filters);
  const kept = hits.filter(({ card }) => passes(card));
  if (sort === 'best') return kept.sort((a, b) => b.score - a.score);
  if (sort === 'newest') return kept;
  return [...kept.filter(({ card }) => card.day).reverse(), ...kept.filter(({ card }) => !card.day)];
}

/** The savepoints that hold a term in any of its forms, by number, each with the score of its best match. */
export async function scoresOf(term: Term, index: Index): Promise<Map<number, number>> {
  const { word, root, likeness } = formsOf(term);
  const forms = new Set([word, ...(root ? await index.vocabulary(root) : []).filter(likeness)]);
  const scores = new Map<number, number>();

  async function add(form: string): Promise<void> {
    const bonus = likeness(form) === 'same' ? SAME_WORD_BONUS : 0;
    for (const [number, section] of await index.find(term.words.with(-1, form))) {
      scores.set(number, Math.max(scores.get(number) ?? 0, (SECTION_SCORES[section] ?? 0) + bonus));
    }
  }

  await Promise.all(Array.from(forms, add));
  return scores;
}
