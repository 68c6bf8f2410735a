import { closenessOf } from '../similarity/meaning.js';
import { evidenceOf, sharedWords } from '../similarity/reasons.js';
import type { Subject } from '../similarity/subject.js';
import type { Family, Savepoint } from '../types.js';
import type { LinkCandidate } from './candidates.js';

const ENOUGH = 0.55;
/** Unfiled savepoints come from unrelated work, so they need twice the evidence, and more than one word. */
const ENOUGH_WHEN_UNFILED = 1;
/** Past this many earlier savepoints, a chance match grows likelier, and more evidence is asked for. */
const SMALL_PROJECT = 30;
const SAME_CONVERSATION = 1.3;
/** An author who gave two savepoints wholly different keywords took them for different matters. */
const DIFFERENT_KEYWORDS = 0.5;
/** No link is drawn for a weak match if a rival has this share of its score. */
const TOSS_UP = 0.8;
/** It is mostly decisions that get revised. */
const LIKELIHOOD: Record<Family, number> = { declaration: 1, revision: 1, drift: 0.7, other: 0.45, milestone: 0.35 };
/** A match with an older member of a chain, or with a drift from it, counts for less than one with its head. */
const INDIRECT = 0.8;

export interface Choice {
  target: Subject;
  /** The savepoint whose words matched: the target, or another in its chain. */
  earlier: Subject;
  score: number;
}

/**
 * The earlier savepoint to link to, if one is clearly the best. `targetOf` gives the savepoint that now stands for a
 * candidate. A chain scores as its best member and not as their sum, or a long one would attract everything.
 */
export function bestTarget(
  { savepoint }: Subject,
  candidates: LinkCandidate[],
  earlierCount: number,
  targetOf: (earlier: Subject) => Subject | undefined,
): Choice | undefined {
  const isUnfiled = savepoint.project === null;
  const growth = Math.max(1, Math.log(earlierCount) / Math.log(SMALL_PROJECT));
  const enough = (isUnfiled ? ENOUGH_WHEN_UNFILED : ENOUGH) * growth;
  const choices: Choice[] = [];
  for (const { earlier, score, sharedWords: wordCount, sharesKeyword } of candidates) {
    const keywordsDiffer = !sharesKeyword && savepoint.keywords.length > 0 && earlier.savepoint.keywords.length > 0;
    const conversation = inOneChat(savepoint, earlier.savepoint) ? SAME_CONVERSATION : 1;
    const evidence = score * conversation * (keywordsDiffer ? DIFFERENT_KEYWORDS : 1);
    if (evidence < enough * TOSS_UP || (isUnfiled && wordCount < 2)) continue;
    const target = targetOf(earlier);
    if (!target) continue;
    const likelihood = LIKELIHOOD[target.savepoint.family] * (target === earlier ? 1 : INDIRECT);
    choices.push({ target, earlier, score: evidence * likelihood });
  }
  // Reversed, so that the more recent of two equals wins.
  const [best, ...others] = choices.reverse().sort((a, b) => b.score - a.score);
  if (!best || best.score < enough) return undefined;
  const rival = others.find(({ target }) => target !== best.target);
  const isTossUp = rival && best.score < 2 * enough && rival.score > best.score * TOSS_UP;
  return isTossUp ? undefined : best;
}

/** Such as `shares backups and rsync, in the same conversation`. */
export function reasonFor(subject: Subject, { target, earlier }: Choice): string {
  const indirect = sharedWords(subject, earlier);
  const words = sharedWords(subject, target) || (indirect && `${indirect} with a savepoint linked to it`);
  const evidence = evidenceOf(words, closenessOf(subject.savepoint, target.savepoint));
  return `${evidence}${inOneChat(subject.savepoint, target.savepoint) ? ', in the same conversation' : ''}`;
}

export function inOneChat(a: Savepoint, b: Savepoint): boolean {
  return a.position !== null && a.position.conversation === b.position?.conversation;
}
