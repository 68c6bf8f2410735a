import { UsageError } from '../common/errors.js';
import { createHighlighter } from '../search/highlight.js';
import { type Sort, search } from '../search/match.js';
import { createMemoryIndex, type MemoryIndex } from '../search/memory-index.js';
import { parseQuery } from '../search/query.js';
import { type Found, whereFound } from '../search/snippet.js';
import { type Suggestion, suggest } from '../search/suggest.js';
import type { Savepoint } from '../trail/types.js';
import { toData } from './data.js';
import { detailsData } from './details.js';
import type { Snapshot } from './snapshot.js';

export interface SearchOptions {
  /** All matches by default. */
  limit?: number;
  sort?: Sort;
}

export interface SearchResults {
  matches: { savepoint: Savepoint; found: Found[] }[];
  /** Counting those beyond the limit. */
  total: number;
  /** Other queries to try, when nothing matched. */
  suggestions: Suggestion[];
}

export type SearchData = ReturnType<typeof searchData>;

const indexes = new WeakMap<Snapshot, MemoryIndex>();

export async function searchSnapshot(
  snapshot: Snapshot,
  text: string,
  { limit, sort = 'best' }: SearchOptions = {},
): Promise<SearchResults> {
  checkQuery(text);
  const query = parseQuery(text);
  const index = indexes.get(snapshot) ?? createMemoryIndex(snapshot);
  indexes.set(snapshot, index);

  const hits = await search(query, index, sort);
  const highlight = createHighlighter(query);
  const records = hits.slice(0, limit).flatMap(({ number }) => index.records[number] ?? []);
  return {
    matches: records.map(({ savepoint, sections }) => ({ savepoint, found: whereFound(sections, highlight) })),
    total: hits.length,
    suggestions: hits.length === 0 ? await suggest(query, index) : [],
  };
}

export function checkQuery(text: string): void {
  if (text.trim() === '')
    throw new UsageError('The query is empty.', 'Give some words, or use "savepoint-trail list".');
}

/** The public JSON: each savepoint as `show` gives it, and where it matched. */
export function searchData({ matches }: SearchResults, { archive, trail }: Snapshot) {
  const savepoints = matches.map(({ savepoint, found }) => ({
    ...detailsData({ savepoint, excerpt: archive.excerpts.get(savepoint.id) }, trail),
    matches: found.map(({ label, text }) => ({ in: label, text })),
  }));
  return { ...toData([]), savepoints };
}
