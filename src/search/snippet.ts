import { bestMatch, type Highlighter, type TermMatch } from './highlight.js';
import type { Passage } from './types.js';

const LENGTH = 220;
const LEAD = 60;

export interface Snippet extends Passage {
  /** Its place in `SECTIONS`. */
  section: number;
}

interface MatchedPassage extends Passage {
  matches: TermMatch[];
}

/** Where a savepoint matched: for each term its best passage, cut to the words around the match. */
export function whereFound(sections: Passage[][], { matchesIn, termCount }: Highlighter): Snippet[] {
  const shown = new Set<number>();
  const found: Snippet[] = [];
  for (const [section, passages] of sections.entries()) {
    if (shown.size === termCount) break;
    const candidates = passages.map((passage) => ({ ...passage, matches: matchesIn(passage.text) }));
    for (let best = richest(candidates, shown); best; best = richest(candidates, shown)) {
      const { label, text, matches, match } = best;
      const from = Math.max(0, match.start - LEAD);
      const to = Math.max(match.end, from + LENGTH);
      for (const { start, end, term } of matches) if (start >= match.start && end <= to) shown.add(term);
      found.push({ section, label, text: cut(text, from, match, to) });
    }
  }
  return found;
}

/** A savepoint that is only close in meaning has no words to show for it. */
export function whyFound(sections: Passage[][], highlighter: Highlighter, isCloseInMeaning = false): Snippet[] {
  const meaning = isCloseInMeaning ? [{ section: 0, label: 'its meaning', text: sections[0]?.[0]?.text ?? '' }] : [];
  return [...whereFound(sections, highlighter), ...meaning];
}

/** The place with the most terms that are not shown yet. */
function richest(candidates: MatchedPassage[], shown: Set<number>) {
  const places = candidates.flatMap((candidate) => {
    const unshown = candidate.matches.filter(({ term }) => !shown.has(term));
    const match = bestMatch(unshown, LENGTH - LEAD);
    return match ? { ...candidate, match } : [];
  });
  return places.sort((a, b) => b.match.terms - a.match.terms)[0];
}

/** Cuts at spaces where there are any, and never into the match. */
function cut(text: string, from: number, { start, end }: TermMatch, to: number): string {
  const lead = text.slice(from, start);
  const tail = text.slice(end, to);
  const before = from > 0 ? `…${lead.replace(/^\S{0,30}\s+|^[\udc00-\udfff]/, '')}` : lead;
  const after = text.slice(to).trim() ? `${tail.replace(/\s\S{0,30}$|[\ud800-\udbff]$/, '')}…` : tail;
  return withoutMarkdown(before + text.slice(start, end) + after);
}

function withoutMarkdown(text: string): string {
  return text
    .replace(/^(?:#{1,6}|>) |\*\*|`+/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
}
