import { closenessOf } from '../similarity/meaning.js';
import { lengthPenalty, rarity, type Subject, type Term } from '../similarity/subject.js';

export interface Match {
  earlier: Subject;
  /** About 1 for one rare word that two short headlines share. */
  score: number;
  sharedWords: number;
  /** One of the shared words is a keyword of either. */
  sharesKeyword: boolean;
}

/** An earlier savepoint's running total for the search under way, kept beside it to spare a look-up for each word. */
interface Tally extends Match {
  search: Subject | null;
}

interface Usage {
  recent: { tally: Tally; term: Term }[];
  /** How many times the word was brought up afresh. Running through a chain of revisions makes it no less rare. */
  mentions: number;
}

/** Looking no further back than this for each word keeps the cost linear. A word used so often is weak anyway. */
const RECENT_USES = 24;
const NEGLIGIBLE = 0.3;
/** Meaning is compared with this many of the latest, and with any that share a word. */
const RECENT_MEANINGS = 200;
/** Savepoints of one project are about this close by chance. What is above it adds to a score, and the rest takes away. */
const USUAL_CLOSENESS = 0.2;
const MEANING_WEIGHT = 3;

/** The savepoints of a project so far, by their words. It holds nothing later, so a match never changes. */
export class EarlierSubjects {
  readonly #usage = new Map<string, Usage>();
  readonly #all: Tally[] = [];

  get count(): number {
    return this.#all.length;
  }

  add(subject: Subject, linkedTo: Subject | undefined): void {
    const tally: Tally = { earlier: subject, score: 0, sharedWords: 0, sharesKeyword: false, search: null };
    this.#all.push(tally);
    for (const term of subject.terms) {
      const { word } = term;
      const usage = this.#usage.get(word.stem) ?? { recent: [], mentions: 0 };
      if (usage.mentions === 0) this.#usage.set(word.stem, usage);
      if (!linkedTo?.terms.some((theirs) => theirs.word.stem === word.stem)) usage.mentions += 1;
      if (usage.recent.push({ tally, term }) > RECENT_USES) usage.recent.shift();
    }
  }

  /** The result holds until the next call. */
  matches(subject: Subject): Match[] {
    const tallies: Tally[] = [];
    function open(tally: Tally): void {
      if (tally.search === subject) return;
      tally.search = subject;
      tally.score = 0;
      tally.sharedWords = 0;
      tally.sharesKeyword = false;
      tallies.push(tally);
    }

    for (const { word, weight, keyword } of subject.terms) {
      const usage = this.#usage.get(word.stem);
      if (!usage) continue;
      const worth = weight * rarity(usage.mentions, this.count);
      for (const { tally, term } of usage.recent) {
        open(tally);
        tally.score += worth * term.weight;
        tally.sharesKeyword ||= keyword !== null || term.keyword !== null;
        tally.sharedWords += 1;
      }
    }
    for (const tally of tallies) tally.score /= lengthPenalty(subject, tally.earlier);
    if (subject.savepoint.vector) {
      this.#all.slice(-RECENT_MEANINGS).forEach(open);
      for (const tally of tallies) {
        tally.score += MEANING_WEIGHT * (closenessOf(subject.savepoint, tally.earlier.savepoint) - USUAL_CLOSENESS);
      }
    }
    return tallies.filter(({ score }) => score >= NEGLIGIBLE);
  }
}
