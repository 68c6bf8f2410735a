import { memoize } from '../common/memoize.js';
import { fold, tokensOf } from '../common/words/tokens.js';
import { formsOf } from './forms.js';
import type { Pattern } from './query.js';

export interface TermMatch {
  start: number;
  end: number;
  /** Which of the query's terms it answers. */
  term: number;
}

export interface Highlighter {
  termCount: number;
  /** In order. They may overlap. */
  matchesIn(text: string): TermMatch[];
}

export function createHighlighter({ terms }: { terms: Pattern[] }): Highlighter {
  const tests = terms
    .filter(({ isExcluded }) => !isExcluded)
    .map((term) => {
      const { word: lastWord, root, likeness } = formsOf(term);
      const isForm = memoize((word: string) => likeness(word) !== null);
      const last = term.words.length - 1;
      const isAt = (list: string[], start: number) =>
        term.words.every((word, index) =>
          index < last ? list[start + index] === word : isForm(list[start + index] ?? ''),
        );
      return { isAt, last, letters: root ?? lastWord };
    });

  function matchesIn(text: string): TermMatch[] {
    // Most passages hold no match, and this is much quicker than splitting them into words.
    const folded = fold(text);
    const tokens = tests.some(({ letters }) => folded.includes(letters)) ? tokensOf(text) : [];
    const words = tokens.map(({ word }) => word);
    const matches: TermMatch[] = [];
    for (const [index, { start, end, parts }] of tokens.entries()) {
      for (const [term, { isAt, last }] of tests.entries()) {
        if (isAt(words, index)) matches.push({ start, end: tokens[index + last]?.end ?? end, term });
        else if (parts.some((_, part) => isAt(parts, part))) matches.push({ start, end, term });
      }
    }
    return matches;
  }

  // Savepoints of one conversation share its passages.
  return { termCount: tests.length, matchesIn: memoize(matchesIn) };
}

/** The first of the matches that have the most different terms within `reach` characters. */
export function bestMatch(matches: TermMatch[], reach: number): (TermMatch & { terms: number }) | undefined {
  let best: (TermMatch & { terms: number }) | undefined;
  const nextOfTerm = new Map<number, number>();
  for (const match of matches.toReversed()) {
    nextOfTerm.set(match.term, match.start);
    const terms = [...nextOfTerm.values()].filter((start) => start - match.start < reach).length;
    if (terms >= (best?.terms ?? 0)) best = { ...match, terms };
  }
  return best;
}

/** A text in pieces, of which every second one is a match. */
export function splitAtMatches(text: string, matches: Pick<TermMatch, 'start' | 'end'>[]): string[] {
  const pieces: string[] = [];
  let cursor = 0;
  for (const { start, end } of matches) {
    if (end <= cursor) continue;
    pieces.push(text.slice(cursor, Math.max(start, cursor)), text.slice(Math.max(start, cursor), end));
    cursor = end;
  }
  return [...pieces, text.slice(cursor)];
}
