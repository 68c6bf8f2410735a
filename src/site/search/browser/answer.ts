import type { StoredResult } from '../../../search/index-format.js';
import { type Hit, matchTerms, narrow } from '../../../search/match.js';
import { parseQuery, type Query } from '../../../search/query.js';
import type { SiteIndex } from '../../../search/site-index.js';
import { type Suggestion, suggest } from '../../../search/suggest.js';
import type { Card } from '../../../search/types.js';
import type { State } from './state.js';

/** Everything that the page shows for one state, fetched before any of it is shown. */
export interface Answer {
  query: Query;
  /** The matches before filters. */
  unfiltered: Hit[];
  count: number;
  results: (StoredResult & { card: Card })[];
  suggestions: Suggestion[];
}

export async function answer({ q, sort, show }: State, index: SiteIndex): Promise<Answer> {
  const query = parseQuery(q);
  const unfiltered = await matchTerms(query, index);
  const hits = narrow(unfiltered, query, sort);
  const results = await Promise.all(
    hits.slice(0, show).map(async ({ number, card }) => ({ ...(await index.result(number)), card })),
  );
  const suggestions = hits.length === 0 ? await suggest(query, index) : [];
  return { query, unfiltered, count: hits.length, results, suggestions };
}
