import { withoutTemplate } from '../template-words.js';
import type { Savepoint } from '../types.js';
import type { Word, WordReader } from './words.js';

export interface WeightedWord {
  word: Word;
  /** How surely it names what the savepoint is about: about 1 for a word of the headline. */
  weight: number;
  /** The whole keyword that it is part of, such as `country loaf`. */
  keyword: string | null;
  /** A detail is a word of the context line or the body. */
  place: 'keyword' | 'headline' | 'detail';
}

/** What a savepoint is about. It comes from the tag alone, so the text published around it changes nothing. */
export interface Subject {
  savepoint: Savepoint;
  /** One for each stem. */
  terms: WeightedWord[];
  /** 1 for a text of the usual length, and slowly more for a longer one. */
  length: number;
}

const WEIGHTS = { keyword: 1.3, context: 0.55, body: 0.4, weakWord: 0.4 };
const MAX_FIELD_LENGTH = 500;
const MAX_KEYWORDS = 20;
/** The weights of a short headline and its keywords add up to about this. */
const USUAL_SIZE = 6;

export function subjectOf(savepoint: Savepoint, wordsOf: WordReader): Subject {
  const byStem = new Map<string, WeightedWord>();
  function add(text: string | null, place: WeightedWord['place'], weightAt: (index: number) => number): void {
    const keyword = place === 'keyword' ? text : null;
    wordsOf(text?.slice(0, MAX_FIELD_LENGTH) ?? '').forEach((word, index) => {
      // An author who makes a keyword of an everyday word means it.
      const weight = weightAt(index) * (word.isWeak && keyword === null ? WEIGHTS.weakWord : 1);
      if (!byStem.has(word.stem)) byStem.set(word.stem, { word, weight, keyword, place });
    });
  }
  for (const keyword of savepoint.keywords.slice(0, MAX_KEYWORDS)) add(keyword, 'keyword', () => WEIGHTS.keyword);
  add(savepoint.headlineIsDerived ? null : savepoint.headline, 'headline', headlineWeight);
  const { context, body } = withoutTemplate(savepoint);
  add(context, 'detail', () => WEIGHTS.context);
  add(body, 'detail', () => WEIGHTS.body);
  const terms = [...byStem.values()];
  return {
    savepoint,
    terms,
    length: (weightOf(terms) / USUAL_SIZE) ** 0.3,
  };
}

export function weightOf(terms: WeightedWord[]): number {
  return terms.reduce((sum, { weight }) => sum + weight, 0);
}

/** A headline names its subject early and qualifies it later. */
function headlineWeight(index: number): number {
  return Math.max(0.65, 1.06 - 0.03 * index);
}

/** A word as it reads in running text: a capital is kept for a name, and dropped where it may only open a sentence. */
export function spelling({ text }: Word, subjects: Subject[]): string {
  const isName = /.\p{Lu}/u.test(text) || subjects.some(({ savepoint }) => isInsideSentence(text, savepoint.headline));
  return isName ? text : text.toLowerCase();
}

function isInsideSentence(word: string, text: string): boolean {
  const index = text.indexOf(` ${word}`);
  return index > 0 && !'.!?:'.includes(text.charAt(index - 1));
}

/** 1 for a term that one of `total` things has, falling towards 0 as they all have it. */
export function rarity(having: number, total: number): number {
  // Among a handful, no word has had the chance to prove common.
  const pool = Math.max(total, 8);
  return Math.log(1 + pool / having) / Math.log(1 + pool);
}

/** Long texts share words by chance, so what they share counts for less. */
export function lengthPenalty(a: Subject, b: Subject): number {
  return Math.max(0.93, a.length * b.length);
}

/** The terms of the first subject that the second has too. */
export function sharedTerms(first: { terms: WeightedWord[] }, second: { terms: WeightedWord[] }): WeightedWord[] {
  const theirs = new Set(second.terms.map(({ word }) => word.stem));
  return first.terms.filter(({ word }) => theirs.has(word.stem));
}

/** Without everyday words, unless their author made them keywords. */
export function distinctive(terms: WeightedWord[]): WeightedWord[] {
  return terms.filter(({ word, keyword }) => keyword !== null || !word.isWeak);
}
