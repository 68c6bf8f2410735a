import { lengthPenalty, rarity, type Subject, type Term } from './subject.js';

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

/** The savepoints of a project so far, by their words. It holds nothing later, so a match never changes. */
export class EarlierSubjects {
  readonly #usage = new Map<string, Usage>();
  count = 0;

  add(subject: Subject, linkedTo: Subject | undefined): void {
    this.count += 1;
    const tally: Tally = { earlier: subject, score: 0, sharedWords: 0, sharesKeyword: false, search: null };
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
    for (const { word, weight, keyword } of subject.terms) {
      const usage = this.#usage.get(word.stem);
      if (!usage) continue;
      const worth = weight * rarity(usage.mentions, this.count);
      for (const { tally, term } of usage.recent) {
        if (tally.search !== subject) {
          tally.search = subject;
          tally.score = 0;
          tally.sharedWords = 0;
          tally.sharesKeyword = false;
          tallies.push(tally);
        }
        tally.score += worth * term.weight;
        tally.sharesKeyword ||= keyword !== null || term.keyword !== null;
        tally.sharedWords += 1;
      }
    }
    for (const tally of tallies) tally.score /= lengthPenalty(subject, tally.earlier);
    return tallies.filter(({ score }) => score >= NEGLIGIBLE);
  }
}
