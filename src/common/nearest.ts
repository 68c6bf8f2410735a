import { closest, distance } from 'fastest-levenshtein';
import { isTypoOf } from '../../plugins/remark-savepoint/syntax.js';

/** Offers the known name that is closest to a mistyped one. Empty when none is much like it. */
export function didYouMean(typed: string, known: string[]): string {
  if (known.length === 0) return '';
  const name = closest(typed, known);
  const [a, b] = [typed.toLowerCase(), name.toLowerCase()];
  const isAlike = a.includes(b) || b.includes(a) || distance(a, b) <= Math.max(a.length, b.length) / 2;
  return isAlike ? ` Did you mean "${name}"?` : '';
}

/** "Job Hunt", "job_hunt" and "jobhunt" are one name. */
export function looseName(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/(?<=[\p{L}\p{N}])[\s._/\p{Pd}]+(?=[\p{L}\p{N}])/gu, '');
}

/** Whether someone who typed one name may well have meant the other, as with "dairy" and "diary", or "job" and "job-hunt". */
export function isMuchLike(typed: string, name: string): boolean {
  const [a, b] = [looseName(typed), looseName(name)];
  const shorter = Math.min(a.length, b.length);
  if (shorter < 3) return a === b;
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [text];
  const isPartOf = (part: string, whole: string) => wordsOf(part).every((word) => wordsOf(whole).includes(word));
  const stemOf = (text: string) => text.normalize('NFD').replace(/\p{M}|(?:y|ies|e?s)$/gu, '');
  return (
    stemOf(a) === stemOf(b) ||
    (shorter >= 8 ? distance(a, b) <= 2 : Math.max(a.length, b.length) > 3 && isTypoOf(a, b)) ||
    isPartOf(typed, name) ||
    isPartOf(name, typed)
  );
}
