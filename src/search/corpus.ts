// An archive's text, split into words. That is most of the work of a search, so it is plain data that can be cached.
import type { Archive } from '../archive/types.js';
import { groupBy } from '../common/group.js';
import { memoize } from '../common/memoize.js';
import { Lexicon } from './lexicon.js';
import { allSections } from './passages.js';
import { type Passage, SECTIONS } from './types.js';

export interface Corpus {
  /** A word's number is its place here. */
  words: string[];
  /** Without ids, the commonest first. */
  vocabulary: string[];
  documents: Document[];
}

/** One savepoint's own text, or a whole conversation, which is indexed once for all its savepoints. */
export interface Document {
  ids: string[];
  /** The numbers of the words in each of `SECTIONS`. */
  sections: Uint32Array[];
}

export function corpusOf(archive: Archive): Corpus {
  const lexicon = new Lexicon();
  const words: string[] = [];
  const numberOf = memoize((word: string) => words.push(word) - 1);
  const read = (passages: Passage[]) => new Uint32Array(lexicon.read(passages.map(({ text }) => text)).map(numberOf));

  const sectionsOf = allSections(archive);
  const texts = archive.savepoints.map((savepoint) => ({ id: savepoint.id, sections: sectionsOf(savepoint) }));
  const own = texts.map(({ id, sections }) => ({ ids: [id], sections: sections.slice(0, -1).map(read) }));
  const whole = [...groupBy(texts, ({ sections }) => sections.at(-1) ?? [])]
    .filter(([passages]) => passages.length > 0)
    .map(([passages, sharers]) => ({
      ids: sharers.map(({ id }) => id),
      sections: SECTIONS.map((name) => read(name === 'conversation' ? passages : [])),
    }));
  return { words, vocabulary: lexicon.vocabulary(), documents: [...own, ...whole] };
}
