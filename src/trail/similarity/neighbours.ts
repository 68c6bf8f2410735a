import { rarity, type Subject } from './subject.js';

/** Weights by stem, scaled so that the product of two is the cosine of their angle. */
export type WordVector = Map<string, number>;

export interface Neighbour {
  subject: Subject;
  /** From 0, for no word in common, to 1. */
  likeness: number;
}

/** The savepoints that have a word, by their places in the list, and its weight in each. */
interface Uses {
  places: number[];
  weights: number[];
}

/** A word that more savepoints have says little, and following it to them all would make the cost quadratic. */
const MAX_USES = 300;

/** Finds the savepoints whose words are most like one's own, by TF-IDF. */
export class LikenessIndex {
  readonly #subjects: Subject[];
  readonly #vectors = new Map<Subject, WordVector>();
  readonly #uses = new Map<string, Uses>();
  /** Each savepoint's likeness so far, during a call of `of`. */
  readonly #sums: Float64Array;

  constructor(subjects: Subject[]) {
    this.#subjects = subjects;
    this.#sums = new Float64Array(subjects.length);
    for (const [place, { terms }] of subjects.entries()) {
      for (const { word } of terms) {
        if (!this.#uses.get(word.stem)?.places.push(place)) this.#uses.set(word.stem, { places: [place], weights: [] });
      }
    }
    for (const subject of subjects) {
      const weights = subject.terms.map(({ word, weight }) => [word.stem, weight * this.rarityOf(word.stem)] as const);
      const length = Math.hypot(...weights.map(([, weight]) => weight));
      const vector = new Map(weights.map(([stem, weight]) => [stem, weight / length]));
      for (const [stem, weight] of vector) this.#uses.get(stem)?.weights.push(weight);
      this.#vectors.set(subject, vector);
    }
  }

  /** It takes two to share a word, so a word that just two savepoints use is as rare as any. */
  rarityOf(stem: string): number {
    return rarity(Math.max(1, (this.#uses.get(stem)?.places.length ?? 0) - 1), this.#subjects.length);
  }

  vectorOf(subject: Subject): WordVector {
    return this.#vectors.get(subject) ?? new Map();
  }

  /** The most alike first. `least` must be above 0. */
  of(subject: Subject, least: number): Neighbour[] {
    const sums = this.#sums;
    const alike: number[] = [];
    for (const [stem, weight] of this.vectorOf(subject)) {
      const { places, weights } = this.#uses.get(stem) as Uses;
      for (let use = Math.max(0, places.length - MAX_USES); use < places.length; use++) {
        const place = places[use] as number;
        const before = sums[place] as number;
        const after = before + weight * (weights[use] as number);
        if (after >= least && before < least) alike.push(place);
        sums[place] = after;
      }
    }
    const found = alike.map((place) => ({
      subject: this.#subjects[place] as Subject,
      likeness: sums[place] as number,
    }));
    sums.fill(0);
    return found.filter((one) => one.subject !== subject).sort((a, b) => b.likeness - a.likeness);
  }
}

export function product(a: WordVector, b: WordVector): number {
  const [small, large] = a.size < b.size ? [a, b] : [b, a];
  let sum = 0;
  for (const [stem, weight] of small) sum += weight * (large.get(stem) ?? 0);
  return sum;
}
