import { closenessOf } from '../similarity/meaning.js';
import { lengthPenalty, rarity, type Subject, type WeightedWord } from '../similarity/subject.js';

export interface LinkCandidate {
  earlier: Subject;
  /** About 1 for one rare word that two short headlines share. */
  score: number;
  sharedWords: number;
  /** One of the shared words is a keyword of either. */
  sharesKeyword: boolean;
}

/** An earlier savepoint's running total for the search under way, kept beside it to spare a look-up for each word. */
interface RunningScore extends LinkCandidate {
  search: Subject | null;
}

interface Usage {
  recent: { running: RunningScore; term: WeightedWord }[];
  /** How many savepoints used the word, apart from those that took it over from the one that they link to. */
  mentions: number;
}

/** Looking no further back than this for each word keeps the cost linear. A word used so often is weak anyway. */
const RECENT_USES = 24;
const NEGLIGIBLE = 0.3;
/** Meaning is compared with this many of the latest, and with any that share a word. */
const RECENT_MEANINGS = 200;
/** Savepoints of one project are about this close by chance. More adds to a score, and less takes away. */
const USUAL_CLOSENESS = 0.2;
const MEANING_WEIGHT = 3;

/** The savepoints of a project so far, by their words. It holds nothing later, so a link never changes. */
export class EarlierSubjects {
  readonly #usage = new Map<string, Usage>();
  readonly #all: RunningScore[] = [];

  get count(): number {
    return this.#all.length;
  }

  add(subject: Subject, linkedTo: Subject | undefined): void {
    const running: RunningScore = { earlier: subject, score: 0, sharedWords: 0, sharesKeyword: false, search: null };
    this.#all.push(running);
    for (const term of subject.terms) {
      const { word } = term;
      const usage = this.#usage.get(word.stem) ?? { recent: [], mentions: 0 };
      if (usage.mentions === 0) this.#usage.set(word.stem, usage);
      if (!linkedTo?.terms.some((theirs) => theirs.word.stem === word.stem)) usage.mentions += 1;
      if (usage.recent.push({ running, term }) > RECENT_USES) usage.recent.shift();
    }
  }

  /** The result holds until the next call. */
  candidatesFor(subject: Subject): LinkCandidate[] {
    const scored: RunningScore[] = [];
    function open(running: RunningScore): void {
      if (running.search === subject) return;
      running.search = subject;
      running.score = 0;
      running.sharedWords = 0;
      running.sharesKeyword = false;
      scored.push(running);
    }

    for (const { word, weight, keyword } of subject.terms) {
      const usage = this.#usage.get(word.stem);
      if (!usage) continue;
      const worth = weight * rarity(usage.mentions, this.count);
      for (const { running, term } of usage.recent) {
        open(running);
        running.score += worth * term.weight;
        running.sharesKeyword ||= keyword !== null || term.keyword !== null;
        running.sharedWords += 1;
      }
    }
    for (const running of scored) running.score /= lengthPenalty(subject, running.earlier);
    if (subject.savepoint.vector) {
      this.#all.slice(-RECENT_MEANINGS).forEach(open);
      for (const running of scored) {
        running.score += MEANING_WEIGHT * (closenessOf(subject.savepoint, running.earlier.savepoint) - USUAL_CLOSENESS);
      }
    }
    return scored.filter(({ score }) => score >= NEGLIGIBLE);
  }
}
