// The index of the terminal and the library: one table of SQLite's FTS5, in memory. It is given the words that Pagefind
// is given, so the two find the same matches.
import type { Archive } from '../archive/types.js';
import { memoize } from '../common/memoize.js';
import { newestFirst } from '../common/order.js';
import { BREAK, stemOf } from '../common/words/tokens.js';
import { openSqlite } from '../files/sqlite.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { bestScores, rarity } from './exact.js';
import { forIndex } from './index-format.js';
import { endingOf, Lexicon } from './lexicon.js';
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
  const table = memoize<void, Table>(() => tableOf(rowsOf(savepoints.map(sectionsOf))));

  /** The phrases are forms of one word, and as rare as they are together. */
  function findAny(phrases: string[][]): Scores {
    const { rows, find } = table();
    const matches = Array.from(bestScores(phrases.map(find)), ([id, score]) => ({ row: rows[id] as Row, score }));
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
    prepare: () => void table(),
    cards: async () => cards,
    spellingsNear: async () => table().vocabulary,
    wordsStarting: async () => table().vocabulary,
    async findWord(word, forms) {
      const find = (isSame: boolean) =>
        findAny(forms.filter((form) => (stemOf(form) === stemOf(word)) === isSame).map((form) => [form]));
      const longer = new Map(Array.from(find(false), ([number, score]) => [number, score * PREFIX_BOOST]));
      return bestScores([find(true), longer]);
    },
    findPhrase: async (words) => findAny([words]),
  };
}

type Table = ReturnType<typeof tableOf>;

function tableOf(rows: Row[]) {
  const lexicon = new Lexicon();
  const database = openSqlite(':memory:');
  database.exec(`CREATE VIRTUAL TABLE sections USING fts5(words, content='', tokenize="ascii tokenchars '${BREAK}'")`);
  const insert = database.prepare('INSERT INTO sections(rowid, words) VALUES (?, ?)');
  const select = database.prepare('SELECT rowid, -rank FROM sections(?)').raw();

  // Neighbours' excerpts overlap, so many a text comes more than once.
  const wordsOf = memoize((text: string) => {
    const chunks = lexicon.read(text);
    return `${chunks.map(({ indexed }) => indexed).join(' ')} ${endingOf(chunks).map(forIndex).join(' ')}`;
  });
  database.transaction(() => {
    for (const [id, { passages }] of rows.entries())
      insert.run(id, passages.map(({ text }) => wordsOf(text)).join(' '));
  })();

  /** By row: the BM25 of a phrase, without the part that its rarity plays. */
  function find(phrase: string[]): Scores {
    const found = select.all(`"${phrase.map(forIndex).join(' ')}"`) as [id: number, score: number][];
    const rarityInFts5 = Math.max(1e-6, Math.log((rows.length - found.length + 0.5) / (found.length + 0.5)));
    return new Map(found.map(([id, score]) => [id, score / rarityInFts5]));
  }

  return { rows, find, vocabulary: lexicon.commonestFirst() };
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
