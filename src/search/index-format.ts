// The files of the site's index, as the build writes them and the browser reads them.
import type { Savepoint } from '../trail/types.js';
import type { Card, Passage } from './types.js';
import { BREAK } from './words.js';

/** The index's folder, below the mount. */
export const SEARCH_FOLDER = 'pagefind';

/** The way in. Every other file of ours has `version` in its name, so a cache cannot mix two builds. */
export const CATALOGUE_FILE = 'catalogue.bin';

/** No language, so Pagefind stems nothing. */
export const LANGUAGE = 'zxx';

export interface Catalogue {
  version: string;
  vocabularyFiles: number;
  resultsPerFile: number;
  /** How many savepoints share one Pagefind record. */
  perRecord: number;
  /** Each key has a list, by savepoint number. Like values side by side compress to half the size. */
  cards: { [Key in Exclude<keyof Card, 'keyword'>]: Card[Key][] };
  /** For each section, how many words each savepoint has in it. That turns a position into a savepoint and a section. */
  sectionLengths: number[][];
}

/** What the page needs to show one result. */
export interface StoredResult
  extends Pick<Savepoint, 'id' | 'kind' | 'family' | 'status' | 'timestamp' | 'timestampIsZoneless' | 'timestampFrom'> {
  /** In the order of `SECTIONS`. */
  sections: Passage[][];
  successor: Pick<Savepoint, 'id' | 'headline'> | null;
}

/** Gzipped JSON. A host would unpack a `.gz` on the way, or would not, so the name does not say. */
export function dataFile(version: string, kind: 'ids' | 'keywords' | 'vocabulary' | 'results', number = 0): string {
  return `data/${kind}-${number}.${version}.bin`;
}

/** All forms of a word share its first letter, and so its file. */
export function vocabularyFileOf(word: string, files: number): number {
  return word.charCodeAt(0) % files;
}

/**
 * A word as Pagefind gets it. Plain letters and digits give it nothing to fold, split or drop, and the ending keeps
 * one word from being the start of another, so it can neither extend a word nor fall back to a shorter one.
 */
export function encodeWord(word: string): string {
  if (word === BREAK) return word;
  return `${word.replace(/[^a-y\d]/g, (unit) => `z${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}zz`;
}
