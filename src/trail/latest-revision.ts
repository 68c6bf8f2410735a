import { successorOf } from './status.js';
import type { Savepoint, Trail } from './types.js';

/** What stands in a savepoint's place now: the last published one in its chain of revisions. */
export function latestRevisionOf(savepoint: Savepoint, { byId }: Pick<Trail, 'byId'>): Savepoint | undefined {
  // A set visits what is added to it, and each member once.
  const chain = new Set([savepoint]);
  for (const member of chain) {
    const later = byId.get(successorOf(member)?.from ?? '');
    if (later) chain.add(later);
  }
  return [...chain].slice(1).at(-1);
}
