// The query language. Nothing is an error: text that is not valid is searched as words.
import { type Token, tokensOf } from '../common/words/tokens.js';

const FIELDS = ['project', 'category', 'function', 'keyword', 'status', 'importance'] as const;
export type Field = (typeof FIELDS)[number];

/** One part of a query. Its place in the text lets a suggestion or a facet rewrite that part alone. */
export interface Clause {
  isExcluded: boolean;
  start: number;
  end: number;
}

/** What to look for. */
export interface Pattern {
  isExcluded: boolean;
  /** More than one must stand in a row: a phrase, `snake_case`, or a run of Chinese. */
  words: string[];
  /** It was quoted, so no prefixes or stems. */
  isExact: boolean;
}

export interface Term extends Clause, Pattern {}

export interface Filter extends Clause {
  field: Field | 'after' | 'before';
  value: string;
}

export interface Query {
  text: string;
  terms: Term[];
  filters: Filter[];
}

/** Phones type curly quotes. */
const VALUE = String.raw`["“”„](?<quoted>[^"“”„]*)["“”]|(?<bare>\S+)`;
/** A filter's value may follow a space, unless it is plainly a clause of its own. */
const SPACE = String.raw`(?<=(?<![a-z])(?:${FIELDS.join('|')}):) +(?![ -]|[a-z]+:)|(?<=after:|before:) +(?=\d{4})`;
const CLAUSE = new RegExp(`(?<minus>-(?!-))?(?:(?<name>[a-z]{1,10}):(?:${SPACE})?)?(?:${VALUE})`, 'gi');
const DATE = /^\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?$/;
const JOINER = /^[-_.'’]*$/;

export function parseQuery(text: string): Query {
  const query: Query = { text, terms: [], filters: [] };
  for (const { 0: written, index: start, groups = {} } of text.matchAll(CLAUSE)) {
    const { minus, name = '', quoted, bare = '' } = groups;
    const clause = { isExcluded: Boolean(minus), start, end: start + written.length };
    const value = (quoted ?? bare.replace(/^["“”„]/, '')).trim();
    const field = fieldOf(name.toLowerCase(), value);
    const isExact = quoted !== undefined && !name;

    if (field) query.filters.push({ ...clause, field, value });
    else if (isExact || minus) query.terms.push({ ...clause, words: wordsOf(tokensOf(written)), isExact });
    else query.terms.push(...looseTerms(written, start));
  }
  return { ...query, terms: query.terms.filter(({ words }) => words.length > 0) };
}

export function writeFilter(field: Filter['field'], value: string): string {
  const plain = value.replace(/["“”„]/g, ' ').trim();
  return /\s/.test(plain) ? `${field}:"${plain}"` : `${field}:${plain}`;
}

/** The query's text with some clauses replaced. An empty replacement removes its clause. */
export function rewrite({ text }: Query, changes: [Clause, string][]): string {
  let result = text;
  for (const [{ start, end }, replacement] of changes.toSorted(([a], [b]) => b.start - a.start)) {
    result = result.slice(0, start) + replacement + result.slice(end);
  }
  return result.replace(/\s+/g, ' ').trim();
}

export function without(query: Query, clauses: Clause[]): string {
  return rewrite(
    query,
    clauses.map((clause) => [clause, '']),
  );
}

function fieldOf(name: string, value: string): Filter['field'] | undefined {
  if (name === 'after' || name === 'before') return DATE.test(value) ? name : undefined;
  return value ? FIELDS.find((field) => field === name) : undefined;
}

/** `snake_case` and `half-remembered` hold together. `http://x` and `a,b` are separate words. */
function looseTerms(written: string, offset: number): Term[] {
  const terms: Term[] = [];
  for (const { word, start, end } of tokensOf(written)) {
    const last = terms.at(-1);
    if (last && JOINER.test(written.slice(last.end - offset, start))) {
      last.words.push(word);
      last.end = offset + end;
    } else {
      terms.push({ words: [word], isExact: false, isExcluded: false, start: offset + start, end: offset + end });
    }
  }
  return terms;
}

function wordsOf(tokens: Token[]): string[] {
  return tokens.map(({ word }) => word);
}
