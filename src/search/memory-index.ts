// The index of the terminal and the library, in SQLite.
import type { Archive } from '../archive/types.js';
import { memoize, once } from '../common/memoize.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { FullTextTable } from './full-text-table.js';
import { numbersByLabel } from './labels.js';
import { allSections, cardOf, inSearchOrder, sizeOf } from './passages.js';
import { CONVERSATION, type Index, type Passage, type Places } from './types.js';

export interface MemoryIndex extends Index {
  /** By savepoint number. */
  savepoints: Savepoint[];
  /** Indexes now what would otherwise wait for a query. */
  prepare(): void;
}

/** One of the `SECTIONS` of a savepoint, or a whole conversation, which its savepoints share. */
interface Row {
  section: number;
  passages: Passage[];
  /** Of the savepoints that it belongs to. */
  numbers: number[];
}

export function createMemoryIndex({ archive, trail }: { archive: Archive; trail: Trail }): MemoryIndex {
  const savepoints = inSearchOrder(trail).map(({ savepoint }) => savepoint);
  const cards = savepoints.map((savepoint) => cardOf(savepoint, trail));
  const sections = savepoints.map(allSections(archive, trail));
  const labelled = numbersByLabel(savepoints);
  const rows = rowsOf(sections);
  // Conversations are kept apart, so that their words do not change how a misspelling is read.
  const own = searcherOf(rows.filter(({ section }) => section !== CONVERSATION));
  const both = [own, searcherOf(rows.filter(({ section }) => section === CONVERSATION))];

  function findAny(phrases: string[][]): Places {
    const places: Places = new Map();
    for (const { section, numbers } of both.flatMap(({ find }) => phrases.flatMap(find))) {
      for (const number of numbers) places.set(number, Math.min(places.get(number) ?? section, section));
    }
    return places;
  }

  const wordsStarting = memoize((start: string) => [...new Set(both.flatMap((one) => one.wordsStarting(start)))]);
  return {
    savepoints,
    sizes: sections.map(sizeOf),
    prepare: () => void wordsStarting(''),
    cards: async () => cards,
    ids: async () => savepoints.map(({ id }) => id),
    sections: async (number) => sections[number] ?? [],
    labels: [...labelled.keys()],
    labelled: async (label) => labelled.get(label) ?? [],
    spellings: async (initial) => own.wordsStarting(initial),
    wordsStarting: async ([initial = '']) => wordsStarting(initial),
    findWords: async (forms) => findAny(forms.map((form) => [form])),
    findPhrase: async (words) => findAny([words]),
  };
}

function searcherOf(rows: Row[]) {
  const table = once(() => new FullTextTable(rows.map(({ passages }) => passages)));
  return {
    find: (phrase: string[]) =>
      table()
        .find(phrase)
        .map((row) => rows[row] as Row),
    wordsStarting: memoize((start: string) => table().wordsStarting(start)),
  };
}

function rowsOf(sectionsByNumber: Passage[][][]): Row[] {
  const rows = new Map<Passage[], Row>();
  for (const [number, sections] of sectionsByNumber.entries()) {
    for (const [section, passages] of sections.entries()) {
      const row = rows.get(passages) ?? { section, passages, numbers: [] };
      row.numbers.push(number);
      if (passages.length > 0) rows.set(passages, row);
    }
  }
  return [...rows.values()];
}
