import { tokensOf } from '../common/words/tokens.js';
import { nearestSpellings, respellingsOf, SHORTEST_MISSPELT } from './closest/spelling.js';
import { search } from './exact.js';
import { countValues, filterTest, valueKey } from './filters.js';
import { type Clause, type Filter, parseQuery, type Query, rewrite, type Term, without, writeFilter } from './query.js';
import { readingOf } from './readings.js';
import type { Index } from './types.js';

export interface Suggestion {
  kind: 'spelling' | 'without';
  query: string;
  count: number;
}

const MAX_SUGGESTIONS = 3;
/** Each query that is tried costs a search. */
const MAX_TRIES = 6;

/** Other queries for one that found nothing. Each of them finds something. */
export async function suggest(query: Query, index: Index): Promise<Suggestion[]> {
  const { terms, filters } = query;
  const wanted = terms.filter(({ isExcluded }) => !isExcluded);
  const faults = await Promise.all([
    ...wanted.map((term) => termFault(term, query, index)),
    ...filters.map((filter) => filterFault(filter, index)),
  ]);
  const absent = faults.filter((fault) => fault !== undefined);
  // If each clause matches something alone, try leaving out one at a time.
  const removals: Clause[][] =
    absent.length > 0 ? [absent.map(([clause]) => clause)] : [...filters, ...terms].map((clause) => [clause]);

  const tries = new Map<string, Suggestion['kind']>();
  if (absent.some(([, mended]) => mended)) tries.set(rewrite(query, absent), 'spelling');
  for (const clauses of removals.slice(0, MAX_TRIES)) {
    tries.set(without(query, clauses), 'without');
  }
  const suggestions = await Promise.all(
    Array.from(tries, async ([text, kind]) => ({
      kind,
      query: text,
      count: (await search(parseQuery(text), index)).length,
    })),
  );
  return suggestions.filter(({ count }) => count > 0).slice(0, MAX_SUGGESTIONS);
}

/** A clause that no savepoint answers, with what to put in its place, or '' when nothing is near. */
type Fault = [Clause, string] | undefined;

async function termFault(term: Term, query: Query, index: Index): Promise<Fault> {
  if ((await readingOf(term, index)).places.size > 0) return undefined;
  const written = query.text.slice(term.start, term.end);
  let mended = written;
  for (const { word, start, end } of tokensOf(written).reverse()) {
    if ((await readingOf({ words: [word], isExact: true, isExcluded: false }, index)).places.size > 0) continue;
    const [spelling] = word.length < SHORTEST_MISSPELT ? [] : await respellingsOf(word, index);
    if (!spelling) return [term, ''];
    mended = mended.slice(0, start) + spelling + mended.slice(end);
  }
  // Every word is there, but not in a row: a phrase that was half remembered.
  return [term, mended === written ? term.words.join(' ') : mended];
}

async function filterFault(filter: Filter, index: Index): Promise<Fault> {
  const { field, value, isExcluded } = filter;
  if (isExcluded || field === 'after' || field === 'before') return undefined;
  const cards = await index.cards(field === 'keyword');
  if (cards.some(filterTest([filter]))) return undefined;
  const values = new Map(countValues(cards, field).map((known) => [valueKey(known.value), known.value]));
  const keys = [...values.keys()];
  const key = keys.find((known) => known.includes(valueKey(value))) ?? nearestSpellings(valueKey(value), keys)[0];
  const known = values.get(key ?? '');
  return [filter, known ? writeFilter(field, known) : ''];
}
