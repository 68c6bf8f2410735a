// The wording of why two savepoints are taken to belong together.
import { distinctive, type Subject, sharedTerms, spelling, type WeightedWord } from './subject.js';

const WORTH_SAYING = 0.5;

/** Such as `backups, rsync and mirror`, or '' when they share nothing. Keywords come first. */
export function sharedWords(later: Subject, earlier: Subject, rank?: (term: WeightedWord) => number): string {
  const shared = sharedTerms(later, earlier);
  const strong = distinctive(shared);
  if (rank) strong.sort((a, b) => rank(b) - rank(a));
  const names = (strong.length > 0 ? strong : shared).map(({ word, keyword }) =>
    keyword !== null && earlier.savepoint.keywords.includes(keyword) ? keyword : spelling(word, [later, earlier]),
  );
  const words = [...new Set(names)].slice(0, 3);
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} and ${words.at(-1)}` : words.join();
}

/** Without shared words, it can only have been meaning that brought two together. */
export function evidenceOf(words: string, closeness: number): string {
  if (words === '') return 'is close in meaning';
  return closeness >= WORTH_SAYING ? `is close in meaning and shares ${words}` : `shares ${words}`;
}
