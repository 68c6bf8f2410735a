import type { Savepoint } from '../types.js';

type Linkable = Pick<Savepoint, 'id' | 'links' | 'backlinks' | 'replacedByUnpublished'>;

/** Shows each link to its target. The map must be oldest first, and its savepoints have no backlinks yet. */
export function addBacklinks(byId: Map<string, Linkable>): void {
  for (const savepoint of byId.values()) {
    for (const { to, ...link } of savepoint.links) {
      if (to !== null) byId.get(to)?.backlinks.push({ from: savepoint.id, ...link });
    }
  }
  for (const savepoint of byId.values()) {
    if (!savepoint.replacedByUnpublished) continue;
    savepoint.backlinks.push({ from: null, type: 'revises', basis: 'stated', reason: 'stated by its successor' });
  }
}
