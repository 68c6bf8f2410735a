// A table of SQLite's FTS5, in memory. It holds the words that Pagefind is given, so the two find the same matches.
import type Sqlite from 'libsql';
import { BREAK, PLAIN_WORD } from '../common/words/tokens.js';
import { openSqlite } from '../files/sqlite.js';
import { ESCAPE, forIndex } from './index-format.js';
import { type Chunk, endingOf, Lexicon } from './lexicon.js';
import type { Passage } from './types.js';

const SCHEMA = `
  CREATE VIRTUAL TABLE texts USING fts5(text, content='', columnsize=0, tokenize='ascii');
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(texts, 'row')`;
const SELECT_WORDS = `
  SELECT term FROM vocabulary WHERE term >= :start AND term < :start || char(0x10ffff) ORDER BY cnt DESC, term`;

/** SQLite reads a plain word as we do. Whatever else stands between two spaces is split and folded for it. */
const NOT_PLAIN = new RegExp(`(?<![^ \n])(?!${PLAIN_WORD}(?![^ \n]))[^ \n]+`, 'g');

export class FullTextTable {
  readonly #selectRows: Sqlite.Statement;
  readonly #selectWords: Sqlite.Statement;
  /** Those that SQLite does not hold as they are written, such as `c++`. */
  readonly #otherWords: string[];

  constructor(rows: Passage[][]) {
    const [database, lexicon] = [openSqlite(':memory:'), new Lexicon()];
    database.exec(SCHEMA);
    const insert = database.prepare('INSERT INTO texts(rowid, text) VALUES (?, ?)');
    database.transaction(() => {
      for (const [row, passages] of rows.entries())
        insert.run(row, passages.map(({ text }) => forSqlite(text, lexicon)).join(' '));
    })();
    this.#selectRows = database.prepare('SELECT rowid FROM texts(?)').raw();
    this.#selectWords = database.prepare(SELECT_WORDS).raw();
    this.#otherWords = lexicon.commonestFirst().filter((word) => forIndex(word) !== word);
  }

  /** The rows that hold a phrase. */
  find(phrase: string[]): number[] {
    return (this.#selectRows.all(`"${phrase.map(forIndex).join(' ')}"`) as [row: number][]).flat();
  }

  /** The commonest first. */
  wordsStarting(start: string): string[] {
    const words = this.#selectWords.all({ start }).flat().map(String);
    return [
      ...words.filter((word) => !word.includes(ESCAPE)),
      ...this.#otherWords.filter((word) => word.startsWith(start)),
    ];
  }
}

function forSqlite(text: string, lexicon: Lexicon): string {
  const chunks: Chunk[][] = [];
  const words = text.replace(NOT_PLAIN, (written) => {
    const own = lexicon.read(written);
    chunks.push(own);
    return own.map(({ indexed }) => indexed).join(' ');
  });
  // SQLite would drop a break, so it is written as a word that no query has.
  return [words, ...endingOf(chunks.flat()).map((part) => (part === BREAK ? ESCAPE : forIndex(part)))].join(' ');
}
