// The index of the terminal and the library. MiniSearch finds and scores by stem, and its hits are then checked.
import MiniSearch from 'minisearch';
import type { Archive } from '../archive/types.js';
import { groupBy } from '../common/group.js';
import { newestFirst } from '../common/order.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { stemOf } from './forms.js';
import { Lexicon } from './lexicon.js';
import { cardOf, conversationPassages, excerptSections, ownSections, surroundingsOf } from './passages.js';
import { remembered } from './remember.js';
import { type Index, type Passage, type Scores, SECTIONS } from './types.js';

export interface MemoryIndex extends Index {
  /** By savepoint number, with passages in the order of `SECTIONS`. */
  records: { savepoint: Savepoint; sections: Passage[][] }[];
  /** Indexes now what would otherwise wait for its first use. */
  prepare(): void;
}

/** One savepoint's own text, or a whole conversation, which is indexed once for all its savepoints. */
interface Document {
  numbers: number[];
  /** The words of each of `SECTIONS`. */
  sections: string[][];
}

const BOOSTS = {
  headline: 3,
  keywords: 2,
  context: 1.2,
  fields: 0.6,
  'lead-in': 0.5,
  excerpt: 0.35,
  conversation: 0.01,
};
/** For a longer word that only starts with the one asked for. */
const PREFIX_BOOST = 0.4;
const INITIALS = 32;

export function createMemoryIndex({ archive, trail }: { archive: Archive; trail: Trail }): MemoryIndex {
  const records = recordsOf(archive, trail);
  const cards = records.map(({ savepoint }) => cardOf(savepoint, trail));
  const lexicon = new Lexicon();
  const documents = documentsOf(records, lexicon);
  const vocabulary = lexicon.vocabulary();
  const stem = remembered(stemOf);
  // Indexing every word takes several times as long as the rest of a command, so each initial waits for its first use.
  const engineFor = remembered((initial: number) =>
    engineOf(documents, (word) => initialOf(word) === initial && stem(word)),
  );

  /** By document. MiniSearch multiplies by the number of terms that matched, but these stand for one word. */
  function ask(word: string, forms: string[]): Map<number, number> {
    const boostTerm = (term: string) => (term === stem(word) ? 1 : PREFIX_BOOST);
    const results = engineFor(initialOf(word)).search([...new Set(forms.map(stem))].join(' '), { boostTerm });
    return new Map(results.map(({ id, score, terms }) => [id, score / terms.length]));
  }

  function checked(found: Iterable<[id: number, score: number]>, holds: (words: string[]) => boolean): Scores {
    const scores: Scores = new Map();
    for (const [id, score] of found) {
      const { numbers = [], sections = [] } = documents[id] ?? {};
      for (const number of sections.some(holds) ? numbers : [])
        scores.set(number, Math.max(score, scores.get(number) ?? 0));
    }
    return scores;
  }

  return {
    records,
    prepare() {
      for (let initial = 0; initial < INITIALS; initial++) engineFor(initial);
    },
    cards: async () => cards,
    vocabulary: async () => vocabulary,
    async findWord(word, forms) {
      const wanted = new Set(forms);
      return checked(forms.length > 0 ? ask(word, forms) : [], (words) => words.some((one) => wanted.has(one)));
    },
    async findPhrase(phrase) {
      const each = phrase.map((word) => ask(word, [word]));
      const ids = [...(each[0]?.keys() ?? [])].filter((id) => each.every((scores) => scores.has(id)));
      const sumOf = (id: number) => each.reduce((sum, scores) => sum + (scores.get(id) ?? 0), 0);
      return checked(
        ids.map((id) => [id, sumOf(id)]),
        (words) => holdsInARow(words, phrase),
      );
    },
  };
}

function engineOf(documents: Document[], processTerm: (word: string) => string | false): MiniSearch {
  // The words are already split, so a field holds only the place where they are.
  const lists = documents.flatMap(({ sections }) => sections);
  const engine = new MiniSearch({
    fields: [...SECTIONS],
    tokenize: (place) => lists[Number(place)] ?? [],
    processTerm,
    searchOptions: { boost: BOOSTS, tokenize: (stems) => stems.split(' '), processTerm: (stem) => stem },
  });
  let place = 0;
  for (const [id, { sections }] of documents.entries()) {
    const fields = sections.map((words, at) => [SECTIONS[at], words.length > 0 ? place + at : null]);
    engine.add({ id, ...Object.fromEntries(fields) });
    place += sections.length;
  }
  return engine;
}

/** One for each letter of the alphabet. Other scripts share them. */
function initialOf(word: string): number {
  return word.charCodeAt(0) % INITIALS;
}

function recordsOf(archive: Archive, trail: Trail): MemoryIndex['records'] {
  const wholeText = remembered((id: string) =>
    archive.context === 'full' ? conversationPassages(archive.conversations.get(id)?.messages ?? []) : [],
  );
  return newestFirst(trail.savepoints).map((savepoint) => {
    const excerpt = excerptSections(surroundingsOf(savepoint, archive));
    const conversation = wholeText(savepoint.position?.conversation ?? '');
    return { savepoint, sections: [...ownSections(savepoint), ...excerpt, conversation] };
  });
}

function documentsOf(records: MemoryIndex['records'], lexicon: Lexicon): Document[] {
  const wordsOf = (passages: Passage[]) => lexicon.read(passages.map(({ text }) => text));
  const own = records.map(({ sections }, number) => ({
    numbers: [number],
    sections: sections.slice(0, -1).map(wordsOf),
  }));
  const byConversation = groupBy([...records.keys()], (number) => records[number]?.sections.at(-1) ?? []);
  const whole = [...byConversation]
    .filter(([passages]) => passages.length > 0)
    .map(([passages, numbers]) => ({
      numbers,
      sections: SECTIONS.map((name) => (name === 'conversation' ? wordsOf(passages) : [])),
    }));
  return [...own, ...whole];
}

function holdsInARow(list: string[], phrase: string[]): boolean {
  return list.some((first, start) => first === phrase[0] && phrase.every((word, at) => list[start + at] === word));
}
