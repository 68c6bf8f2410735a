import type { Hit } from '../ranking.js';
import { type Period, preferenceFor } from './date-words.js';

/** How close in meaning each savepoint is to a text, by savepoint number. */
export type Closenesses = (text: string) => Promise<number[]>;

/** Below this, a text is no closer than unrelated ones come by chance. */
const CLOSE = 0.3;
/** What the best match by words gains, on the scale of closeness. */
const WORDS_WEIGHT = 0.2;
/** Closeness varies less than a score of words does, so a date must move it less. */
const DATE_EXPONENT = 0.25;
const MIN_SHARE = 0.6;

/** Ranks by meaning and words together, best first. `byWords` are among `allowed`, and best first too. */
export function fuse(allowed: Hit[], byWords: Hit[], closenesses: number[], period: Period | undefined): Hit[] {
  const shares = new Map(byWords.map(({ number, score }) => [number, score / (byWords[0]?.score ?? 1)]));
  const hits = allowed.flatMap(({ number, card }) => {
    const closeness = closenesses[number] ?? 0;
    const share = shares.get(number);
    if (closeness < CLOSE && share === undefined) return [];
    const score =
      Math.max(0, closeness) * preferenceFor(card.day, period) ** DATE_EXPONENT + WORDS_WEIGHT * (share ?? 0);
    return { number, card, score, isCloseInMeaning: closeness >= CLOSE };
  });
  hits.sort((a, b) => b.score - a.score);
  return hits.filter(({ score }) => score >= (hits[0]?.score ?? 0) * MIN_SHARE);
}
