import type { Term } from './subject.js';

/** The first's terms that the second has too. */
export function sharedTerms(first: { terms: Term[] }, second: { terms: Term[] }): Term[] {
  const theirs = new Set(second.terms.map(({ word }) => word.stem));
  return first.terms.filter(({ word }) => theirs.has(word.stem));
}

/** Without everyday words, unless their author made them keywords. */
export function distinctive(terms: Term[]): Term[] {
  return terms.filter(({ word, keyword }) => keyword !== null || !word.isWeak);
}
