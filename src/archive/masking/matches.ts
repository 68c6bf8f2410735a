import type { Span } from '../../../plugins/remark-savepoint/syntax.js';

export function findAll(text: string, pattern: RegExp): Span[] {
  return matchesOf(text, pattern).map(spanOf);
}

/** Most texts have no match, and `matchAll` copies its pattern on every call. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) === -1 ? [] : [...text.matchAll(pattern)];
}

/** Where a pattern has a `secret` group, only that is masked. */
export function spanOf(match: RegExpExecArray): Span {
  const { secret, quoted, bare } = match.indices?.groups ?? {};
  const [start, end] = secret ?? quoted ?? bare ?? [match.index, match.index + match[0].length];
  return { start, end };
}
