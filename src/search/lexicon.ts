import { addTo } from '../common/group.js';
import { compareText } from '../common/order.js';
import { BREAK, fold, isId, SOFT_HYPHEN, type Token, tokensOf } from '../common/words/tokens.js';

/** The text between two spaces. */
export interface Chunk {
  written: string;
  tokens: Token[];
  words: string[];
  /** The parts of its compounds, each after a break. */
  parts: string[];
  /** The number of a text for each time that it is used. An index fills this in. */
  uses: number[];
}

const HYPHENATED = /(?<!\p{L})\p{L}+(?:\u00ad\p{L}+)+/gu;

/** Splits texts into words, each spelling once, and knows which spellings hold a word. */
export class Lexicon {
  readonly #chunks = new Map<string, Chunk>();
  readonly #chunksByWord = new Map<string, Chunk[]>();

  /** A spelling always gives the same object. */
  chunkOf(written: string): Chunk {
    return this.#chunks.get(written) ?? this.#add(written);
  }

  chunksOf(text: string): Chunk[] {
    return text.split(/\s+/).map((written) => this.chunkOf(written));
  }

  /** The number of a text for each use of a word. */
  usesOf(word: string): number[] {
    return this.#chunksByWord.get(word)?.flatMap(({ uses }) => uses) ?? [];
  }

  /** Without ids. */
  words(): string[] {
    return [...this.#chunksByWord.keys()].filter((word) => word !== BREAK && !isId(word));
  }

  commonestFirst(): string[] {
    const countOf = (word: string) =>
      this.#chunksByWord.get(word)?.reduce((sum, { uses }) => sum + uses.length, 0) ?? 0;
    return this.words()
      .map((word) => ({ word, count: countOf(word) }))
      .sort((a, b) => b.count - a.count || compareText(a.word, b.word))
      .map(({ word }) => word);
  }

  #add(written: string): Chunk {
    const tokens = tokensOf(written);
    const parts = tokens.flatMap((token) => (token.parts.length > 0 ? [BREAK, ...token.parts] : []));
    const chunk = { written, tokens, words: tokens.map(({ word }) => word), parts, uses: [] };
    // A word with soft hyphens is indexed in pieces, and is also listed whole so that a query can find them.
    const hyphenated = written.includes(SOFT_HYPHEN) ? (fold(written).match(HYPHENATED) ?? []) : [];
    for (const word of chunk.words.concat(parts, hyphenated)) addTo(this.#chunksByWord, word, chunk);
    this.#chunks.set(written, chunk);
    return chunk;
  }
}
