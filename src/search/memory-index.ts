// The index of the terminal and the library. MiniSearch finds and scores by stem, and its hits are then checked.
import MiniSearch from 'minisearch';
import type { Archive } from '../archive/types.js';
import { memoize } from '../common/memoize.js';
import { newestFirst } from '../common/order.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { type Corpus, corpusOf, type Document } from './corpus.js';
import { stemOf } from './forms.js';
import { cardOf } from './passages.js';
import { type Index, type Scores, SECTIONS } from './types.js';

export interface MemoryIndex extends Index {
  /** By savepoint number. */
  savepoints: Savepoint[];
  /** Indexes now what would otherwise wait for its first use. */
  prepare(): void;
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

export function createMemoryIndex(
  { archive, trail }: { archive: Archive; trail: Trail },
  { words, vocabulary, documents }: Corpus = corpusOf(archive),
): MemoryIndex {
  const savepoints = newestFirst(trail.savepoints);
  const numbers = new Map(savepoints.map(({ id }, number) => [id, number]));
  const cards = savepoints.map((savepoint) => cardOf(savepoint, trail));
  // Indexing every word takes several times as long as the rest of a command, so each initial waits for its first use.
  const engineFor = memoize((initial: number) =>
    engineOf(
      documents,
      words.map((word) => initialOf(word) === initial && stemOf(word)),
    ),
  );

  /** By document. MiniSearch multiplies by the number of terms that matched, but these stand for one word. */
  function ask(word: string, forms: string[]): Map<number, number> {
    const boostTerm = (term: string) => (term === stemOf(word) ? 1 : PREFIX_BOOST);
    const results = engineFor(initialOf(word)).search([...new Set(forms.map(stemOf))].join(' '), { boostTerm });
    return new Map(results.map(({ id, score, terms }) => [id, score / terms.length]));
  }

  function checked(found: Iterable<[place: number, score: number]>, holds: (section: Uint32Array) => boolean): Scores {
    const scores: Scores = new Map();
    for (const [place, score] of found) {
      const { ids = [], sections = [] } = documents[place] ?? {};
      for (const number of sections.some(holds) ? ids.flatMap((id) => numbers.get(id) ?? []) : [])
        scores.set(number, Math.max(score, scores.get(number) ?? 0));
    }
    return scores;
  }

  return {
    savepoints,
    prepare() {
      for (let initial = 0; initial < INITIALS; initial++) engineFor(initial);
    },
    cards: async () => cards,
    vocabulary: async () => vocabulary,
    async findWord(word, forms) {
      const wanted = new Set<string | undefined>(forms);
      const holds = (section: Uint32Array) => section.some((number) => wanted.has(words[number]));
      return checked(forms.length > 0 ? ask(word, forms) : [], holds);
    },
    async findPhrase(phrase) {
      const each = phrase.map((word) => ask(word, [word]));
      const places = [...(each[0]?.keys() ?? [])].filter((place) => each.every((scores) => scores.has(place)));
      const sumOf = (place: number) => each.reduce((sum, scores) => sum + (scores.get(place) ?? 0), 0);
      const wanted = phrase.map((word) => words.indexOf(word));
      return checked(
        places.map((place) => [place, sumOf(place)]),
        (section) => holdsInARow(section, wanted),
      );
    },
  };
}

/** @param terms By word number: what to index it as, if at all. */
function engineOf(documents: Document[], terms: (string | false)[]): MiniSearch {
  // The words are already split, so a field holds only the place where their numbers are.
  const lists = documents.flatMap(({ sections }) => sections);
  const engine = new MiniSearch({
    fields: [...SECTIONS],
    tokenize: (place) => lists[Number(place)] as unknown as string[],
    processTerm: (number) => terms[Number(number)],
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

function holdsInARow(list: Uint32Array, phrase: number[]): boolean {
  return list.some((first, start) => first === phrase[0] && phrase.every((word, at) => list[start + at] === word));
}
