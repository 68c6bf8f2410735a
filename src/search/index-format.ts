// The site's index, as the build writes it and the browser reads it: Pagefind's bundle, and a few files beside it.

import { BREAK, isId } from '../common/words/tokens.js';
import type { Savepoint } from '../trail/types.js';
import type { ModelFiles } from './meaning/embedder.js';
import type { Card, Passage } from './types.js';

/** The index's folder, below the mount. */
export const SEARCH_FOLDER = 'pagefind';

/** The file that is fetched first. Every other file of ours has `version` in its name, so a cache cannot mix two builds. */
export const CATALOGUE_FILE = 'catalogue.bin';

/** No language, so Pagefind stems nothing. A quoted word could not otherwise be told from its inflections. */
export const LANGUAGE = 'zxx';

export interface Catalogue {
  version: string;
  vocabularyFiles: number;
  meaning?: MeaningFiles;
  /** Each key has a list, by savepoint number. Like values side by side compress to half the size. */
  cards: { [Key in Exclude<keyof Card, 'keyword'>]: Card[Key][] };
  sizes: number[];
  /** For each of `SECTIONS`, by savepoint number: how many words Pagefind counts in it. The last is left out. */
  wordCounts: number[][];
  /** The numbers of the savepoints that have each are in the `labels` file, in this order. */
  labels: string[];
}

export interface MeaningFiles {
  /** Each file's parts, in order, by their paths below the index's folder. */
  parts: Record<keyof ModelFiles | 'vectors' | 'wasm' | 'onnx' | 'tokenizers', string[]>;
  bytes: number;
}

/** What the page needs to show one result. */
export interface StoredResult
  extends Pick<Savepoint, 'id' | 'kind' | 'family' | 'status' | 'timestamp' | 'timestampIsZoneless' | 'timestampFrom'> {
  /** In the order of `SECTIONS`. */
  sections: Passage[][];
  /** Why it has its status, where no successor is the reason. */
  reason: string | undefined;
  /** The published ones. There are several where a decision was split. */
  successors: Pick<Savepoint, 'id' | 'headline'>[];
  /** The end of each chain of revisions, where that is not one of its successors. */
  latest: (Pick<Savepoint, 'id' | 'headline'> & { isGuess: boolean })[];
}

/** Gzipped JSON. It is not named `.gz`, since some hosts unpack such a file as they send it. */
export function dataFile(version: string, kind: 'ids' | 'keywords' | 'labels' | 'vocabulary', number = 0): string {
  return `data/${kind}-${number}.${version}.bin`;
}

/** All forms of a word share its first letter, and so its file. */
export function vocabularyFileOf(word: string, files: number): number {
  return word.charCodeAt(0) % files;
}

/** A letter that no text has. */
export const ESCAPE = 'ǂ';

/**
 * A word as an index gets it. Pagefind would take `C++` for `C`, `3.2` for `32` and `デ` for `テ`, so each sign and mark
 * becomes `ESCAPE` and its code. An id starts with that letter, so that no prefix finds it.
 */
export function forIndex(word: string): string {
  if (word === BREAK) return word;
  if (isId(word)) return ESCAPE + word.replaceAll('-', '');
  return word.replace(/[^\p{L}\p{N}]|ǂ/gu, (sign) => ESCAPE + sign.codePointAt(0)?.toString(36) + ESCAPE);
}
