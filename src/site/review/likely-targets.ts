import { distance } from 'fastest-levenshtein';
import { loosely } from '../../archive/references/lookup.js';
import { isLater } from '../../common/order.js';
import type { Savepoint } from '../../trail/types.js';

const MAX_TARGETS = 3;
/** The share of its characters in which a name may be mistyped. */
const MAX_DIFFERENCE = 1 / 3;
/** Fewer characters are a part of too many headlines. */
const SHORTEST_PART = 8;

/** The earlier savepoints that a `supersedes:` field nearly names, the closest first. */
export function likelyTargets(from: Savepoint, savepoints: Savepoint[]): Savepoint[] {
  const typed = loosely(from.supersedes ?? '');
  function differenceFrom(name: string): number {
    const [shorter = '', longer = ''] = [typed, loosely(name)].sort((a, b) => a.length - b.length);
    const share = distance(shorter, longer) / longer.length;
    return shorter.length >= SHORTEST_PART && longer.includes(shorter) ? Math.min(share, MAX_DIFFERENCE) : share;
  }
  // Many ids share a date, so only what follows it tells anything.
  const idDifference = ({ id }: Savepoint) => (/\d/.test(typed) ? distance(typed.slice(-10), id.slice(-10)) / 10 : 1);
  return savepoints
    .filter((one) => typed && one.id !== from.id && !isLater(one.timestamp, from.timestamp))
    .map((one) => ({
      one,
      difference: Math.min(idDifference(one), ...[one.headline, one.name ?? one.headline].map(differenceFrom)),
    }))
    .filter(({ difference }) => difference <= MAX_DIFFERENCE)
    .sort((a, b) => a.difference - b.difference)
    .slice(0, MAX_TARGETS)
    .map(({ one }) => one);
}
