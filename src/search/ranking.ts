// The one ranking, BM25F. An index says only where a word first stands, and the likeliest hits are then read in full.
// Nothing here depends on which index it is, so the page and the terminal give the same order.
import { createHighlighter, type TermMatch } from './highlight.js';
import type { Pattern } from './query.js';
import { type Card, CONVERSATION, type Index, type Passage, type Places } from './types.js';

export interface Hit {
  number: number;
  card: Card;
  /** Before ranking, this holds a factor by which the score of the hit's words is multiplied. */
  score: number;
  isCloseInMeaning?: boolean;
}

/** One way to take a word of a query. */
export interface WordForm {
  pattern: Pattern;
  /** 1 for the word as it was written. */
  weight: number;
  places: Places;
  /** Without those that have only a longer word that starts with it. */
  wholePlaces: Places;
}

export interface RankedWord {
  /** Its rarity, or less for a word that says little. */
  worth: number;
  readings: WordForm[];
}

/** In the order of `SECTIONS`. */
const SECTION_WEIGHTS = [3, 2.2, 1.5, 1, 1, 0.6, 0.01];
/** Of a headline, a keyword and a context, in characters. The other sections are measured together. */
const USUAL_LENGTHS = [80, 20, 160];
const LENGTH_EFFECT = { short: 0.3, long: 0.75 };
const SATURATION = 1.2;
const PREFIX_WEIGHT = 0.4;
/** Words within about a sentence of each other gain this share of their worth. */
const NEARNESS = { characters: 120, gain: 0.4 };

/** BM25's inverse document frequency. */
export function rarity(having: number, total: number): number {
  return Math.log(1 + (total - having + 0.5) / (having + 0.5));
}

/**
 * Best first. Ties keep their order.
 *
 * @param mostRead How many hits to read in full. The page fetches each of them.
 */
export async function rank(hits: Hit[], words: RankedWord[], index: Index, mostRead: number): Promise<Hit[]> {
  const usualSize = index.sizes.reduce((sum, size) => sum + size, 0) / index.sizes.length;
  const bulkOf = ({ number }: Hit) => dilution((index.sizes[number] ?? 0) / usualSize, LENGTH_EFFECT.long);
  const scored = (hit: Hit, found: number) => ({ ...hit, score: hit.score * (1 + found) });
  const byScore = (a: Hit, b: Hit) => b.score - a.score;

  const estimated = hits.map((hit) => ({ hit, guess: scored(hit, estimate(words, hit.number, bulkOf(hit))) }));
  estimated.sort((a, b) => byScore(a.guess, b.guess));
  const shortlist = estimated.splice(0, words.length > 0 ? mostRead : 0);
  const scoreOf = textScorer(words);
  const read = await Promise.all(
    shortlist.map(async ({ hit }) => scored(hit, scoreOf(await index.sections(hit.number), bulkOf(hit)))),
  );
  return [...read.sort(byScore), ...estimated.map(({ guess }) => guess)];
}

/** Scores a savepoint as if it had each word once, in the best place where it has it. */
function estimate(words: RankedWord[], number: number, bulk: number): number {
  const weightIn = (section: number | undefined) =>
    section === undefined ? 0 : (SECTION_WEIGHTS[section] ?? 0) / (section < USUAL_LENGTHS.length ? 1 : bulk);
  const frequencyOf = ({ weight, places, wholePlaces }: WordForm) =>
    weight * Math.max(weightIn(wholePlaces.get(number)), PREFIX_WEIGHT * weightIn(places.get(number)));
  return words.reduce(
    (sum, { worth, readings }) => sum + worth * saturated(Math.max(0, ...readings.map(frequencyOf))),
    0,
  );
}

function textScorer(words: RankedWord[]): (sections: Passage[][], bulk: number) => number {
  const readings = words.flatMap((word) => word.readings.map((reading) => ({ ...reading, word })));
  const { matchesIn } = createHighlighter({ terms: readings.map(({ pattern }) => pattern) });

  /** A place that answers one word in several readings counts once. */
  function usesIn(text: string): Use[] {
    const uses: Use[] = [];
    for (const { start, term, isPrefix } of matchesIn(text)) {
      const { word, weight } = readings[term] as (typeof readings)[number];
      const use = { start, word, weight: isPrefix ? weight * PREFIX_WEIGHT : weight };
      const last = uses.at(-1);
      if (last?.start === start && last.word === word) last.weight = Math.max(last.weight, use.weight);
      else uses.push(use);
    }
    return uses;
  }

  return (sections, bulk) => {
    const frequencies = new Map<RankedWord, number>();
    let nearest = 0;
    for (const [section, passages] of sections.slice(0, CONVERSATION).entries()) {
      for (const { text } of passages) {
        const usual = USUAL_LENGTHS[section];
        const each =
          (SECTION_WEIGHTS[section] ?? 0) / (usual ? dilution(text.length / usual, LENGTH_EFFECT.short) : bulk);
        const uses = usesIn(text);
        for (const { word, weight } of uses) frequencies.set(word, (frequencies.get(word) ?? 0) + weight * each);
        nearest = Math.max(nearest, worthTogether(uses));
      }
    }
    return words.reduce(
      (sum, word) => sum + word.worth * saturated(frequencies.get(word) ?? 0),
      NEARNESS.gain * nearest,
    );
  };
}

interface Use extends Pick<TermMatch, 'start'> {
  word: RankedWord;
  weight: number;
}

/** The most that the words in one short stretch are worth. */
function worthTogether(uses: Use[]): number {
  const latest = new Map<RankedWord, Use>();
  let most = 0;
  for (const use of uses) {
    latest.set(use.word, use);
    const near = [...latest.values()].filter(({ start }) => use.start - start <= NEARNESS.characters);
    most = Math.max(
      most,
      near.reduce((sum, { word, weight }) => sum + word.worth * weight, 0),
    );
  }
  return most;
}

/** A word counts for less in a text that is longer than usual. */
function dilution(timesUsual: number, effect: number): number {
  return 1 - effect + effect * timesUsual;
}

/** Each further use of a word adds less. */
function saturated(frequency: number): number {
  return (frequency * (SATURATION + 1)) / (frequency + SATURATION);
}
