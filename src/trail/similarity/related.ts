import { memoizeWeakly } from '../../common/memoize.js';
import type { Savepoint, Trail } from '../types.js';
import { closenessOf } from './meaning.js';
import { LikenessIndex, type Neighbour } from './neighbours.js';
import { evidenceOf, sharedWords } from './reasons.js';
import { distinctive, type Subject, sharedTerms, subjectOf, type WeightedWord } from './subject.js';
import { wordReader } from './words.js';

export interface Related {
  savepoint: Savepoint;
  reason: string;
}

const MAX_RELATED = 5;
const MIN_LIKENESS = 0.12;
/** One word in common is often chance. */
const MIN_FOR_ONE_WORD = 0.17;
const MAX_CANDIDATES = 20;
/** Meaning is compared with this many savepoints before and after, which keeps the cost linear. */
const REACH_OF_MEANING = 750;
const WORDS_WEIGHT = 0.6;
const MIN_WITH_MEANING = 0.42;

const finderOf = memoizeWeakly(finderFor);

/** The savepoints of any project that are most like this one, best first. Only their tags are compared. */
export function relatedTo(savepoint: Savepoint, trail: Trail): Related[] {
  return finderOf(trail)(savepoint);
}

function finderFor({ savepoints }: Trail): (savepoint: Savepoint) => Related[] {
  const wordsOf = wordReader();
  const subjects = savepoints.map((savepoint) => subjectOf(savepoint, wordsOf));
  const places = new Map(savepoints.map((savepoint, place) => [savepoint, place]));
  const neighbours = new LikenessIndex(subjects);

  const worthOf = ({ word, weight }: WeightedWord) => weight * neighbours.rarityOf(word.stem);

  function byWords(subject: Subject): Neighbour[] {
    return neighbours
      .of(subject, MIN_LIKENESS)
      .slice(0, MAX_CANDIDATES)
      .filter(({ subject: other, likeness }) => {
        const { length } = distinctive(sharedTerms(subject, other));
        return length > 1 || (length === 1 && likeness >= MIN_FOR_ONE_WORD);
      });
  }

  function byMeaningToo(subject: Subject, place: number): Neighbour[] {
    const likenesses = new Map(byWords(subject).map(({ subject: other, likeness }) => [other, likeness]));
    const around = subjects.slice(Math.max(0, place - REACH_OF_MEANING), place + REACH_OF_MEANING);
    return Array.from(new Set([...likenesses.keys(), ...around]), (other) => ({
      subject: other,
      likeness: closenessOf(subject.savepoint, other.savepoint) + WORDS_WEIGHT * (likenesses.get(other) ?? 0),
    }))
      .filter(({ subject: other, likeness }) => other !== subject && likeness >= MIN_WITH_MEANING)
      .sort((a, b) => b.likeness - a.likeness);
  }

  return (savepoint) => {
    const place = places.get(savepoint) ?? -1;
    const subject = subjects[place];
    if (!subject) return [];
    const nearest = savepoint.vector ? byMeaningToo(subject, place) : byWords(subject);
    return nearest.slice(0, MAX_RELATED).map(({ subject: other }) => {
      const words = distinctive(sharedTerms(subject, other)).length > 0 ? sharedWords(subject, other, worthOf) : '';
      return { savepoint: other.savepoint, reason: evidenceOf(words, closenessOf(savepoint, other.savepoint)) };
    });
  };
}
