// The index of the terminal and the library. Splitting every text into words takes several times as long as the rest of
// a search, so a word is indexed only once a query asks for letters that it holds.
import type { Archive } from '../archive/types.js';
import { addTo } from '../common/group.js';
import { memoize } from '../common/memoize.js';
import { newestFirst } from '../common/order.js';
import { fold, foldsInPlace, stemOf } from '../common/words/tokens.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { rarity } from './exact.js';
import { type Chunk, Lexicon } from './lexicon.js';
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

/** One of the `SECTIONS` of a savepoint, or a whole conversation, which its savepoints share. */
interface IndexedSection {
  name: (typeof SECTIONS)[number];
  numbers: number[];
  length: number;
}

const BOOSTS = {
  headline: 3,
  keywords: 2,
  context: 1.2,
  fields: 0.6,
  'lead-in': 0.5,
  excerpt: 0.35,
  conversation: 0.01,
};
/** For a longer word that only starts with the one asked for. */
const PREFIX_BOOST = 0.4;
/** The usual constants of BM25+. */
const [K, B, DELTA] = [1.2, 0.7, 0.5];

export function createMemoryIndex({ archive, trail }: { archive: Archive; trail: Trail }): MemoryIndex {
  const savepoints = newestFirst(trail.savepoints);
  const cards = savepoints.map((savepoint) => cardOf(savepoint, trail));
  const sectionsOf = allSections(archive);
  const { texts, usualLengths } = textsOf(savepoints.map(sectionsOf));
  const lexicon = new Lexicon();
  const indexed = new Set<Chunk>();
  let isWhole = false;

  /** Notes every use of the spellings that hold these letters. */
  const indexSpellingsWith = memoize((letters: string) => {
    const met = new Set<Chunk>();
    for (const [number, text] of isWhole ? [] : texts.entries()) {
      for (const written of spellingsWith(letters, text)) {
        const chunk = lexicon.chunkOf(written);
        if (!indexed.has(chunk) && chunk.uses.push(number) === 1) met.add(chunk);
      }
    }
    for (const chunk of met) indexed.add(chunk);
    isWhole ||= letters === '';
    return isWhole;
  });

  /** BM25+ in each section, added up. @param uses The number of a text for each time that a term is in it. */
  function scoresOf(uses: number[]): Scores {
    const counts = new Map<IndexedSection, number>();
    for (const use of uses) {
      for (const section of texts[use]?.sections ?? []) counts.set(section, (counts.get(section) ?? 0) + 1);
    }
    // A whole conversation would make a word seem common among its many savepoints.
    const holders = new Set(
      [...counts.keys()].flatMap(({ name, numbers }) => (name === 'conversation' ? [] : numbers)),
    );
    const worth = rarity(holders.size, savepoints.length);

    const scores: Scores = new Map();
    for (const [{ name, numbers, length }, count] of counts) {
      const saturation = (count * (K + 1)) / (count + K * (1 - B + (B * length) / (usualLengths.get(name) ?? 1)));
      const score = BOOSTS[name] * worth * (DELTA + saturation);
      for (const number of numbers) scores.set(number, (scores.get(number) ?? 0) + score);
    }
    return scores;
  }

  const allWords = memoize<void, string[]>(() => {
    indexSpellingsWith('');
    return lexicon.commonestFirst();
  });

  return {
    savepoints,
    sectionsOf,
    prepare: () => void allWords(),
    cards: async () => cards,
    spellingsNear: async () => allWords(),
    async wordsStarting(start) {
      indexSpellingsWith(start);
      return isWhole ? allWords() : lexicon.words();
    },
    async findWord(word, forms) {
      const usesOf = (isSame: boolean) =>
        forms.filter((form) => (stemOf(form) === stemOf(word)) === isSame).flatMap((form) => lexicon.usesOf(form));
      const scores = scoresOf(usesOf(true));
      for (const [number, score] of scoresOf(usesOf(false))) {
        scores.set(number, Math.max(scores.get(number) ?? 0, score * PREFIX_BOOST));
      }
      return scores;
    },
    async findPhrase(words) {
      const longest = words.reduce((a, b) => (b.length > a.length ? b : a));
      indexSpellingsWith(longest);
      const holders = [...new Set(lexicon.usesOf(longest))].filter((number) => {
        const { text = '', folded = '' } = texts[number] ?? {};
        return words.every((word) => folded.includes(word)) && holdsInARow(lexicon.chunksOf(text), words);
      });
      return scoresOf(holders);
    },
  };
}

/** Each different text with the sections that hold it, and the mean length of each kind of section. */
function textsOf(bySavepoint: Passage[][][]) {
  const sections = new Map<Passage[], IndexedSection>();
  const holders = new Map<string, IndexedSection[]>();
  const lengths = new Map<string, number[]>();
  for (const [number, lists] of bySavepoint.entries()) {
    SECTIONS.forEach((name, at) => {
      const passages = lists[at] ?? [];
      if (passages.length === 0 || sections.get(passages)?.numbers.push(number)) return;
      const section = { name, numbers: [number], length: passages.reduce((sum, { text }) => sum + text.length, 0) };
      sections.set(passages, section);
      addTo(lengths, name, section.length);
      for (const { text } of passages) addTo(holders, text, section);
    });
  }
  return {
    texts: Array.from(holders, ([text, sections]) => ({ text, folded: fold(text), sections })),
    usualLengths: new Map(Array.from(lengths, ([name, all]) => [name, all.reduce((a, b) => a + b) / all.length])),
  };
}

/** The stretches between spaces that hold some letters, once they are folded. */
function spellingsWith(letters: string, { text, folded }: { text: string; folded: string }): string[] {
  if (letters === '') return text.split(/\s+/);
  if (!folded.includes(letters)) return [];
  if (!foldsInPlace(text)) return text.split(/\s+/).filter((written) => fold(written).includes(letters));
  const spellings: string[] = [];
  for (let end = 0, start = folded.indexOf(letters); start >= 0; start = folded.indexOf(letters, end)) {
    end = start + 1;
    while (isVisibleAt(text, start - 1)) start--;
    while (isVisibleAt(text, end)) end++;
    spellings.push(text.slice(start, end));
  }
  return spellings;
}

function isVisibleAt(text: string, offset: number): boolean {
  const code = text.charCodeAt(offset);
  return (code > 0x20 && code < 0x7f) || /\S/.test(text.charAt(offset));
}

function holdsInARow(chunks: Chunk[], phrase: string[]): boolean {
  const list: string[] = [];
  for (const { words } of chunks) for (const word of words) list.push(word);
  for (const { parts } of chunks) for (const part of parts) list.push(part);
  return list.some((first, start) => first === phrase[0] && phrase.every((word, at) => list[start + at] === word));
}
