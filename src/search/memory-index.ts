// The index of the terminal and the library. SQLite finds and scores each section, and their scores are added up here.
import type { Archive } from '../archive/types.js';
import { memoize } from '../common/memoize.js';
import { newestFirst } from '../common/order.js';
import { stemOf } from '../common/words/tokens.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { bestScores, rarity } from './exact.js';
import { FullTextTable } from './full-text-table.js';
import { allSections, cardOf } from './passages.js';
import { type Index, type Passage, type Scores, SECTIONS } from './types.js';

export interface MemoryIndex extends Index {
  /** By savepoint number. */
  savepoints: Savepoint[];
  /** A savepoint's passages, in the order of `SECTIONS`. */
  sectionsOf(savepoint: Savepoint): Passage[][];
  /** Indexes now what would otherwise wait for a query. */
  prepare(): void;
}

/**
 * One of the `SECTIONS` of a savepoint, or a whole conversation, which its savepoints share. Each is a row of its own,
 * so that a long excerpt does not dilute a match in the headline.
 */
interface Row {
  section: (typeof SECTIONS)[number];
  passages: Passage[];
  /** Of the savepoints that it belongs to. */
  numbers: number[];
}

const BOOSTS = {
  headline: 3,
  keywords: 2,
  context: 1.2,
  fields: 0.6,
  'lead-in': 0.75,
  excerpt: 0.5,
  conversation: 0.01,
};
/** For a longer word that only starts with the one asked for. */
const PREFIX_BOOST = 0.4;

export function createMemoryIndex({ archive, trail }: { archive: Archive; trail: Trail }): MemoryIndex {
  const savepoints = newestFirst(trail.savepoints);
  const cards = savepoints.map((savepoint) => cardOf(savepoint, trail));
  const sectionsOf = allSections(archive);
  const rows = rowsOf(savepoints.map(sectionsOf));
  const table = memoize<void, FullTextTable>(() => new FullTextTable(rows.map(({ passages }) => passages)));
  const wordsStarting = memoize((start: string) => table().wordsStarting(start));

  /** The phrases are forms of one word, and as rare as they are together. */
  function findAny(phrases: string[][]): Scores {
    const best = bestScores(phrases.map((phrase) => table().find(phrase)));
    const matches = Array.from(best, ([id, score]) => ({ row: rows[id] as Row, score }));
    // A whole conversation would make a word seem common among its many savepoints.
    const holders = matches.flatMap(({ row }) => (row.section === 'conversation' ? [] : row.numbers));
    const together = rarity(new Set(holders).size, savepoints.length);
    const scores: Scores = new Map();
    for (const { row, score } of matches) {
      for (const number of row.numbers)
        scores.set(number, (scores.get(number) ?? 0) + BOOSTS[row.section] * together * score);
    }
    return scores;
  }

  return {
    savepoints,
    sectionsOf,
    prepare: () => void wordsStarting(''),
    cards: async () => cards,
    spellingsNear: async () => wordsStarting(''),
    wordsStarting: async ([initial = '']) => wordsStarting(initial),
    async findWord(word, forms) {
      const find = (isSame: boolean) =>
        findAny(forms.filter((form) => (stemOf(form) === stemOf(word)) === isSame).map((form) => [form]));
      const longer = new Map(Array.from(find(false), ([number, score]) => [number, score * PREFIX_BOOST]));
      return bestScores([find(true), longer]);
    },
    findPhrase: async (words) => findAny([words]),
  };
}

function rowsOf(sectionsByNumber: Passage[][][]): Row[] {
  const rows = new Map<Passage[], Row>();
  for (const [number, sections] of sectionsByNumber.entries()) {
    for (const [at, section] of SECTIONS.entries()) {
      const passages = sections[at] ?? [];
      const row = rows.get(passages) ?? { section, passages, numbers: [] };
      row.numbers.push(number);
      if (passages.length > 0) rows.set(passages, row);
    }
  }
  return [...rows.values()];
}
