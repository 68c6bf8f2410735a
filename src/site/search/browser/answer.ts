import { type Answer, answer } from '../../../search/answer.js';
import type { Hit } from '../../../search/exact.js';
import type { StoredResult } from '../../../search/index-format.js';
import type { SiteIndex } from '../../../search/site-index.js';
import type { Card } from '../../../search/types.js';
import type { State } from './state.js';

export type Result = StoredResult & { card: Card };

/** Everything that the page shows for one state, fetched before any of it is shown. */
export interface PageAnswer extends Answer {
  exactResults: Result[];
  closestResults: Result[];
}

export async function fetchAnswer({ q, sort, show }: State, index: SiteIndex): Promise<PageAnswer> {
  const found = await answer(q, index, { sort });
  const resultsOf = (hits: Hit[]) =>
    Promise.all(hits.map(async ({ number, card }) => ({ ...(await index.result(number)), card })));
  const [exactResults, closestResults] = await Promise.all([
    resultsOf(found.exact.slice(0, show)),
    resultsOf(found.closest),
  ]);
  return { ...found, exactResults, closestResults };
}
