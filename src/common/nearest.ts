import { closest, distance } from 'fastest-levenshtein';

/** Offers the known name that is closest to a mistyped one. Empty when none is much like it. */
export function didYouMean(typed: string, known: string[]): string {
  if (known.length === 0) return '';
  const name = closest(typed, known);
  const [a, b] = [typed.toLowerCase(), name.toLowerCase()];
  const isAlike = a.includes(b) || b.includes(a) || distance(a, b) <= Math.max(a.length, b.length) / 2;
  return isAlike ? ` Did you mean "${name}"?` : '';
}
