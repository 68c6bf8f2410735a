import { branchAround } from '../../trail/history/branch.js';
import { isOpenDrift } from '../../trail/status.js';
import type { Savepoint } from '../../trail/types.js';
import { type Mention, mentionOf } from '../mentions.js';
import type { Site } from '../site.js';
import { rowOf, type StaticRow } from '../trail/static/layout.js';

/** A savepoint's own chain of drifts and revisions. */
export interface BranchView {
  row: StaticRow;
  /** The last revision of each branch that leads from it. None if it was never revised. */
  ends: Mention[];
  isGuess: boolean;
  openDrifts: Mention[];
}

/** A page's weight must not grow with its chain. */
const STEPS_EACH_WAY = 5;

/** Nothing for a savepoint that changed none, and that none changed. */
export function branchView(
  site: Pick<Site, 'trail' | 'dates' | 'lastRevisionsOf' | 'originsOf'>,
  savepoint: Savepoint,
): BranchView | undefined {
  const near = branchAround(savepoint, site.trail, STEPS_EACH_WAY);
  if (near.length === 1) return undefined;
  const ends = site.lastRevisionsOf(savepoint);
  const farthest = [...site.originsOf(savepoint), ...ends].map((end) => end.savepoint);
  return {
    row: rowOf(site, [...new Set([...near, ...farthest])]),
    ends: ends.map((end) => mentionOf(end.savepoint)),
    isGuess: ends.some(({ isGuess }) => isGuess),
    openDrifts: near.filter((other) => other !== savepoint && isOpenDrift(other)).map(mentionOf),
  };
}
