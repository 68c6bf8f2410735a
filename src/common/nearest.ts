import { closest } from 'fastest-levenshtein';

/** Offers the known name that is closest to a mistyped one. Empty when no name is known. */
export function didYouMean(typed: string, known: string[]): string {
  return known.length > 0 ? ` Did you mean "${closest(typed, known)}"?` : '';
}
