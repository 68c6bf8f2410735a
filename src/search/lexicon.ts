import { BREAK, fold, isId, SOFT_HYPHEN, type Token, tokensOf } from '../common/words/tokens.js';

/** The text between two spaces. */
export interface Chunk {
  written: string;
  tokens: Token[];
  words: string[];
  /** The parts of its compounds, each after a break. */
  parts: string[];
  uses: number;
}

const HYPHENATED = /(?<!\p{L})\p{L}+(?:\u00ad\p{L}+)+/gu;

/** Splits an archive's texts into words, reading each spelling once, and keeps count of them. */
export class Lexicon {
  readonly #chunks = new Map<string, Chunk>();

  /** Each text's words in order, then the parts of its compounds, then a break. */
  read(texts: string[]): string[] {
    const list: string[] = [];
    for (const text of texts) {
      const parts: string[] = [];
      for (const chunk of this.chunksOf(text)) {
        for (const word of chunk.words) list.push(word);
        for (const part of chunk.parts) parts.push(part);
      }
      for (const part of parts) list.push(part);
      list.push(BREAK);
    }
    return list;
  }

  /** A spelling always gives the same object. */
  chunksOf(text: string): Chunk[] {
    return text.split(/\s+/).map((written) => {
      const chunk = this.#chunks.get(written) ?? this.#add(written);
      chunk.uses++;
      return chunk;
    });
  }

  /** The commonest first. A word with soft hyphens is indexed in pieces, and is listed whole so that a query can find them. */
  vocabulary(): string[] {
    const counts = new Map<string, number>();
    for (const { written, words, parts, uses } of this.#chunks.values()) {
      const hyphenated = written.includes(SOFT_HYPHEN) ? (fold(written).match(HYPHENATED) ?? []) : [];
      for (const word of [...words, ...parts, ...hyphenated]) counts.set(word, (counts.get(word) ?? 0) + uses);
    }
    const commonestFirst = [...counts].sort(([, a], [, b]) => b - a).map(([word]) => word);
    return commonestFirst.filter((word) => word !== BREAK && !isId(word));
  }

  #add(written: string): Chunk {
    const tokens = tokensOf(written);
    const parts = tokens.flatMap((token) => (token.parts.length > 0 ? [BREAK, ...token.parts] : []));
    const chunk = { written, tokens, words: tokens.map(({ word }) => word), parts, uses: 0 };
    this.#chunks.set(written, chunk);
    return chunk;
  }
}
