import { groupBy } from '../group.js';
import type { Subject } from './subject.js';
import type { Word } from './words.js';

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
  const [first, ...others] = typicalWords(members, rarityOf);
  if (!first) return 'linked savepoints';
  const name = phraseAround(first.word, members);
  const second = others
    .filter(({ score }) => score >= first.score * WORTH_ADDING)
    .find(({ word }) => !name.toLowerCase().includes(word.text.toLowerCase()));
  if (!second) return name;
  const pair = `${name} ${spelling(second.word, members)}`;
  const reversed = `${spelling(second.word, members)} ${name}`;
  const phrase = [pair, reversed].find((text) => members.some(({ savepoint }) => savepoint.headline.includes(text)));
  return phrase ?? `${name}, ${phraseAround(second.word, members)}`;
}

/** Words that only one member uses are the last resort. */
function typicalWords(members: Subject[], rarityOf: (stem: string) => number): { word: Word; score: number }[] {
  const terms = members.flatMap((member) => member.terms);
  const byStem = [...groupBy(terms, ({ word }) => word.stem).values()];
  const shared = byStem.filter((uses) => uses.length > 1);
  return (shared.length > 0 ? shared : byStem)
    .map((uses) => {
      const weight = uses.reduce((sum, use) => sum + use.weight, 0);
      const { word } = uses.reduce((best, use) => (use.weight > best.weight ? use : best));
      return { word, score: weight * Math.sqrt(rarityOf(word.stem)) };
    })
    .filter(({ word }) => /\p{L}/u.test(word.stem) && word.text.length <= MAX_PHRASE_LENGTH)
    .sort((a, b) => b.score - a.score);
}

/** The whole keyword that a word is part of, such as `country loaf`, or else the word. */
function phraseAround(word: Word, members: Subject[]): string {
  const keywords = members.flatMap(({ savepoint }) => savepoint.keywords);
  const keyword = keywords.find((text) => text.length <= MAX_PHRASE_LENGTH && text.split(/[\s_-]/).includes(word.text));
  return keyword ?? spelling(word, members);
}

/** A capital is kept for a name, and dropped where it may only open a sentence. */
function spelling({ text }: Word, members: Subject[]): string {
  const isInsideSentence = ({ savepoint: { headline } }: Subject) => {
    const index = headline.indexOf(` ${text}`);
    return index > 0 && !'.!?:'.includes(headline.charAt(index - 1));
  };
  return /.\p{Lu}/u.test(text) || members.some(isInsideSentence) ? text : text.toLowerCase();
}
