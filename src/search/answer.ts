// The one way from a query's text to its results. The page and the terminal differ only in the index that they pass.
import { findClosest, isLoose } from './closest/closest.js';
import { preferenceFor, readPeriod } from './closest/date-words.js';
import type { Closenesses } from './closest/fuse.js';
import { matchTerms, narrow, type Sort, sorted } from './exact.js';
import { type Pattern, parseQuery, type Query, without } from './query.js';
import type { Hit } from './ranking.js';
import { type Suggestion, suggest } from './suggest.js';
import type { Index, Interpretation } from './types.js';

export interface Answer {
  query: Query;
  /** The exact matches before filters. */
  unfiltered: Hit[];
  exact: Hit[];
  /** The other likely answers, best first. */
  closest: Hit[];
  /** What to mark in the closest. */
  patterns: Pattern[];
  /** Dates in words, and words that were respelled, joined or split. */
  readAs: Interpretation[];
  /** Other queries to try, when nothing matched exactly. */
  suggestions: Suggestion[];
}

export interface AnswerOptions {
  sort: Sort;
  /** What "last autumn" is counted from. */
  today?: Date;
  /** Only when meaning is on. It changes the closest and nothing else. */
  closenesses?: Closenesses;
}

const FEW_MATCHES = 5;
const MAX_CLOSEST = 10;

export async function answer(
  text: string,
  index: Index,
  { sort, today = new Date(), closenesses }: AnswerOptions,
): Promise<Answer> {
  const query = parseQuery(text);
  const binding = [...query.filters, ...query.terms.filter((term) => !isLoose(term))];
  const period = readPeriod(without(query, binding), today);

  const { hits: unfiltered, words } = await matchTerms(query, index);
  for (const hit of unfiltered) hit.score *= preferenceFor(hit.card.day, period);
  const exact = await sorted({ hits: narrow(unfiltered, query), words }, sort, index);
  const near = exact.length < FEW_MATCHES ? await findClosest(query, index, period, closenesses) : undefined;
  const closest = (near?.hits ?? []).filter((hit) => !exact.some(({ number }) => number === hit.number));

  return {
    query,
    unfiltered,
    exact,
    closest: closest.slice(0, MAX_CLOSEST),
    patterns: near?.patterns ?? [],
    readAs: [
      ...(period ? [{ kind: 'date' as const, written: period.written, as: period.label }] : []),
      ...(closest.length > 0 ? (near?.corrections ?? []) : []),
    ],
    suggestions: exact.length === 0 ? await suggest(query, index) : [],
  };
}

/** Such as `Read “boundries” as “boundaries”.`, or '' when the query was taken as it was written. */
export function readAsLine(readAs: Interpretation[]): string {
  const sentenceOf = ({ kind, written, as }: Interpretation) =>
    kind === 'date' ? `Read “${written}” as ${as}, and preferred those dates.` : `Read “${written}” as “${as}”.`;
  return readAs.map(sentenceOf).join(' ');
}
