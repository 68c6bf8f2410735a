import { groupBy } from '../../common/group.js';
import { type Subject, spelling, type WeightedWord, weightOf } from '../similarity/subject.js';

const MAX_PHRASE_LENGTH = 28;
/** A second name is added when it is at least this typical of the thread, as a share of the first. */
const WORTH_ADDING = 0.6;

/** Makes a function that names a project's threads in their authors' own words, never two alike. */
export function threadLabeller(rarityOf: (stem: string) => number): (members: Subject[]) => string {
  const taken = new Map<string, number>();
  return (members) => {
    const label = labelOf(members, rarityOf);
    const times = (taken.get(label) ?? 0) + 1;
    taken.set(label, times);
    return times === 1 ? label : `${label} (${times})`;
  };
}

function labelOf(members: Subject[], rarityOf: (stem: string) => number): string {
  if (members.every(({ savepoint }) => savepoint.kind === 'checkpoint')) return 'checkpoints';
  const [first, ...others] = typicalTerms(members, rarityOf);
  if (!first) return 'linked savepoints';
  const name = nameOf(first.term, members);
  const second = others
    .filter(({ score }) => score >= first.score * WORTH_ADDING)
    .find(({ term }) => !name.toLowerCase().includes(term.word.text.toLowerCase()));
  if (!second) return name;
  const secondName = nameOf(second.term, members);
  const isWritten = (phrase: string) => members.some(({ savepoint }) => savepoint.headline.includes(phrase));
  return [`${name} ${secondName}`, `${secondName} ${name}`].find(isWritten) ?? `${name}, ${secondName}`;
}

/** The most typical first. Words that only one member uses are the last resort. */
function typicalTerms(members: Subject[], rarityOf: (stem: string) => number): { term: WeightedWord; score: number }[] {
  const terms = members.flatMap((member) => member.terms);
  const byStem = [...groupBy(terms, ({ word }) => word.stem).values()];
  const shared = byStem.filter((uses) => uses.length > 1);
  return (shared.length > 0 ? shared : byStem)
    .map((uses) => {
      const term = uses.reduce((best, use) => (use.weight > best.weight ? use : best));
      return { term, score: weightOf(uses) * Math.sqrt(rarityOf(term.word.stem)) };
    })
    .filter(({ term: { word } }) => /\p{L}/u.test(word.stem) && word.text.length <= MAX_PHRASE_LENGTH)
    .sort((a, b) => b.score - a.score);
}

function nameOf({ word, keyword }: WeightedWord, members: Subject[]): string {
  return keyword !== null && keyword.length <= MAX_PHRASE_LENGTH ? keyword : spelling(word, members);
}
