import { Neighbours } from './neighbours.js';
import { sharedWords } from './reasons.js';
import { subjectOf, type Term } from './subject.js';
import { distinctive, sharedTerms } from './terms.js';
import type { Savepoint, Trail } from './types.js';
import { wordReader } from './words.js';

export interface Related {
  savepoint: Savepoint;
  reason: string;
}

const MOST_RELATED = 5;
const LEAST_LIKENESS = 0.12;
/** One word in common is often chance. */
const LEAST_FOR_ONE_WORD = 0.17;

const finders = new WeakMap<Trail, (savepoint: Savepoint) => Related[]>();

/** The savepoints of any project that are most like this one, best first. Only their tags are compared. */
export function relatedTo(savepoint: Savepoint, trail: Trail): Related[] {
  const find = finders.get(trail) ?? finderFor(trail);
  finders.set(trail, find);
  return find(savepoint);
}

function finderFor({ savepoints }: Trail): (savepoint: Savepoint) => Related[] {
  const wordsOf = wordReader();
  const subjects = new Map(savepoints.map((savepoint) => [savepoint, subjectOf(savepoint, wordsOf)]));
  const neighbours = new Neighbours([...subjects.values()]);

  const worthOf = ({ word, weight }: Term) => weight * neighbours.rarityOf(word.stem);

  return (savepoint) => {
    const subject = subjects.get(savepoint);
    if (!subject) return [];
    const related: Related[] = [];
    for (const { subject: other, likeness } of neighbours.of(subject, LEAST_LIKENESS)) {
      const { length } = distinctive(sharedTerms(subject, other));
      if (length === 0 || (length === 1 && likeness < LEAST_FOR_ONE_WORD)) continue;
      related.push({ savepoint: other.savepoint, reason: `shares ${sharedWords(subject, other, worthOf)}` });
      if (related.length === MOST_RELATED) break;
    }
    return related;
  };
}
