import { isId, SOFT_HYPHEN, stemOf } from '../common/words/tokens.js';
import type { Pattern } from './query.js';

/** Shorter words match only themselves, or "C" would find "cat" and "ore" would find "or". */
export const SHORTEST_PREFIX = 3;

/** How a word of the archive answers a word of the query: as that word in some inflection, or only by its start. */
export type Likeness = 'same' | 'prefix' | null;

/** Judges candidates for the last word of a term. The words before it match exactly. */
export function formsOf({ words, isExact, isExcluded }: Pattern) {
  const word = words.at(-1) ?? '';
  const isLoose = !isExact && word.length >= SHORTEST_PREFIX;
  const stem = isLoose ? stemOf(word) : word;
  // Stemming may change a stem's last letter, as from "boundary" to "boundari".
  const root = stem.slice(0, Math.max(2, stem.length - 1));

  function likeness(form: string): Likeness {
    if (form === word) return 'same';
    if (!isLoose || form.length < SHORTEST_PREFIX || !form.startsWith(root)) return null;
    if (isId(form) || form.includes(SOFT_HYPHEN)) return null;
    if (stemOf(form) === stem) return 'same';
    // Excluding "art" should not take "article" with it.
    return !isExcluded && continues(form, word) ? 'prefix' : null;
  }

  return { word, root: isLoose ? root : null, likeness };
}

/** 100 is not the start of 1000, nor v3.2 of v3.21. */
function continues(form: string, word: string): boolean {
  const extendsNumber = /^v?[\d.]+$/.test(word) && /\d/.test(form.charAt(word.length));
  return form.startsWith(word) && !extendsNumber;
}
