import { compareText } from '../common/order.js';
import { BREAK, fold, isId, SOFT_HYPHEN, type Token, tokensOf } from '../common/words/tokens.js';
import { forIndex } from './index-format.js';

/** The text between two spaces. */
export interface Chunk {
  /** Its place among the different spellings. */
  number: number;
  written: string;
  tokens: Token[];
  /** Its words, as an index is given them. */
  indexed: string;
  /** The parts of its compounds, each after a break. */
  parts: string[];
  uses: number;
}

const HYPHENATED = /(?<!\p{L})\p{L}+(?:\u00ad\p{L}+)+/gu;

/** Splits texts into words, each spelling once, and counts them. */
export class Lexicon {
  readonly #chunks = new Map<string, Chunk>();

  /** A spelling always gives the same object. */
  read(text: string): Chunk[] {
    return text.split(/\s+/).map((written) => {
      const chunk = this.#chunks.get(written) ?? this.#add(written);
      chunk.uses++;
      return chunk;
    });
  }

  /** The words that were read, without ids. */
  commonestFirst(): string[] {
    const counts = new Map<string, number>();
    for (const chunk of this.#chunks.values()) {
      for (const word of wordsIn(chunk)) counts.set(word, (counts.get(word) ?? 0) + chunk.uses);
    }
    return [...counts]
      .filter(([word]) => word !== BREAK && !isId(word))
      .sort(([a, usesOfA], [b, usesOfB]) => usesOfB - usesOfA || compareText(a, b))
      .map(([word]) => word);
  }

  #add(written: string): Chunk {
    const tokens = tokensOf(written);
    const parts = tokens.flatMap((token) => (token.parts.length > 0 ? [BREAK, ...token.parts] : []));
    const indexed = tokens.map(({ word }) => forIndex(word)).join(' ');
    const chunk = { number: this.#chunks.size, written, tokens, indexed, parts, uses: 0 };
    this.#chunks.set(written, chunk);
    return chunk;
  }
}

/** Works each answer out once. This runs for every word of an archive, where a list is much quicker than a map. */
export function onceForEachChunk(compute: (chunk: Chunk) => string): (chunk: Chunk) => string {
  const known: string[] = [];
  return (chunk) => (known[chunk.number] ??= compute(chunk));
}

/** What follows a passage in an index: the parts of its compounds, and a break. */
export function endingOf(chunks: Chunk[]): string[] {
  return [...chunks.filter(({ parts }) => parts.length > 0).flatMap(({ parts }) => parts), BREAK];
}

/** A word with soft hyphens is indexed in pieces, and is also listed whole so that a query can find them. */
function wordsIn({ written, tokens, parts }: Chunk): string[] {
  const hyphenated = written.includes(SOFT_HYPHEN) ? (fold(written).match(HYPHENATED) ?? []) : [];
  return tokens.map(({ word }) => word).concat(parts, hyphenated);
}
