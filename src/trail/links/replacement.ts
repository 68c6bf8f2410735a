// A savepoint of any function can say, in its own words, that it takes the place of an earlier decision.
import type { Subject, WeightedWord } from '../similarity/subject.js';
import { distinctive, sharedTerms, weightOf } from '../similarity/subject.js';
import type { WordReader } from '../similarity/words.js';
import type { Savepoint } from '../types.js';

interface Replacement {
  /** The words that say so, such as `instead of`. */
  phrase: string;
  /** The stems of what is given up. There are none for a phrase such as `from now on`. */
  givenUp: string[];
}

const NAMES_WHAT_GOES = [
  'instead of|in place of|rather than|away from',
  'replac(?:es?|ed|ing)(?! by| with)|replacement for|supersed(?:es?|ing)|revert(?:s|ed|ing)?',
  '(?:switch|mov|migrat)(?:e|es|ed|ing)? from|stop(?:s|ped)? using|no longer us(?:e|es|ing)',
].join('|');
const NAMES_NOTHING =
  'no longer|from now on|after all(?! (?:the|of|these|those)\\b)|any ?more|in favou?r of|replaced (?:by|with)|instead';
/** What is given up runs to the end of its clause. */
const PHRASE = new RegExp(
  String.raw`(?<!-|(?:\bnot|never|n['’]t) )\b(?:(?<naming>${NAMES_WHAT_GOES})\b(?<object>.*?)(?=[,;!?—–]|[.:](?: |$)| (?:with|by|to|for|because|since|so|which|and)\b|$)|(?<bare>${NAMES_NOTHING})\b)`,
  'i',
);
const MAX_GIVEN_UP = 4;
const LONGEST_TEXT = 500;
/**
 * The share of the earlier headline that the later savepoint must repeat, when it names what it gives up and when it
 * does not. In the second case, the `later` share of its own headline must be in the earlier savepoint too.
 */
const MIN_SHARE = { named: 0.3, unnamed: 0.45, later: 0.35 };

export function replacementIn({ headline, context }: Savepoint, wordsOf: WordReader): Replacement | undefined {
  for (const text of [headline, context ?? '']) {
    const match = PHRASE.exec(text.slice(0, LONGEST_TEXT));
    if (!match) continue;
    const { naming, object = '', bare = '' } = match.groups ?? {};
    // In "weekly backups instead of nightly backups", the backups stay.
    const kept = new Set(wordsOf(text.slice(0, match.index)).map(({ stem }) => stem));
    const words = wordsOf(object).filter(({ stem, isWeak }) => !isWeak && !kept.has(stem));
    return { phrase: (naming ?? bare).toLowerCase(), givenUp: words.slice(0, MAX_GIVEN_UP).map(({ stem }) => stem) };
  }
  return undefined;
}

/** Whether an earlier savepoint plainly is what the later gives up, and not just another on its subject. */
export function isReplaced(earlier: Subject, later: Subject, wordsOf: WordReader): boolean {
  const [givenUpEarlier = [], givenUp = []] = [earlier, later].map(
    ({ savepoint }) => replacementIn(savepoint, wordsOf)?.givenUp,
  );
  // What the earlier one gave up itself is not what it decided.
  const decided = gistOf(earlier).filter(({ word }) => !givenUpEarlier.includes(word.stem));
  const shared = sharedTerms({ terms: decided }, later);
  const share = weightOf(shared) / weightOf(decided);
  if (givenUp.length > 0) {
    const named = givenUp.filter((stem) => shared.some(({ word }) => word.stem === stem));
    return named.length > givenUp.length / 2 && share >= MIN_SHARE.named;
  }
  const laterShare = weightOf(sharedTerms({ terms: gistOf(later) }, earlier)) / weightOf(gistOf(later));
  const isSubject = distinctive(shared).length > 0 && shared.length >= Math.min(2, distinctive(decided).length);
  return isSubject && share >= MIN_SHARE.unnamed && laterShare >= MIN_SHARE.later;
}

function gistOf({ terms }: Subject): WeightedWord[] {
  return terms.filter(({ place }) => place !== 'detail');
}
