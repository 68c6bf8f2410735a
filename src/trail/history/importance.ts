import { compareText } from '../../common/order.js';
import type { Savepoint } from '../types.js';

type Rankable = Pick<Savepoint, 'importance' | 'timestamp'>;

const RANKS: [RegExp, number][] = [
  [/\b(?:critical|highest|foundational|essential|maximum)\b/i, 2],
  [/\b(?:high|major)\b/i, 1],
  [/\b(?:low|lowest|minor|trivial)\b/i, -1],
];

/** The most important first, and among equals the most recent. An importance that is not given counts as medium. */
export function byImportance(a: Rankable, b: Rankable): number {
  return importanceRank(b) - importanceRank(a) || compareText(b.timestamp ?? '', a.timestamp ?? '');
}

export function importanceRank({ importance }: Pick<Savepoint, 'importance'>): number {
  return RANKS.find(([words]) => words.test(importance ?? ''))?.[1] ?? 0;
}
