import { groupBy } from '../../common/group.js';
import type { Occurrence } from '../internal-types.js';
import { changedFields, fillIn } from './compare.js';

/**
 * A live source beats its collected copy, also when its file has been renamed or moved.
 * Takes all the occurrences of one id, and gives the live ones and those that only a collected file has.
 */
export function withoutOutdatedCopies(copies: Occurrence[]): Occurrence[] {
  const live = copies.filter((copy) => !copy.collected);
  const collected = copies.filter((copy) => copy.collected);
  const byKey = groupBy(collected, (copy) => copy.key);
  const liveKeys = new Set(live.map(({ key }) => key));
  const missing = [...byKey.values()].filter(([{ key }]) => !liveKeys.has(key));

  // A source may tell one savepoint several times, and each occurrence has a copy of its own.
  const unpaired = new Map([...byKey].map(([key, group]) => [key, group.toSorted(byPlaceInSource).values()]));
  const current = live.map((occurrence) => {
    const sameSource = unpaired.get(occurrence.key);
    if (sameSource) return { ...occurrence, earlier: sameSource.next().value };
    const moved = missing.findIndex(([copy]) => hasMoved(copy, occurrence));
    return { ...occurrence, earlier: moved < 0 ? undefined : missing.splice(moved, 1)[0]?.[0] };
  });
  // Two collected files may both remember one source.
  const gone = new Set(missing.flatMap((group) => group.filter((copy) => copy.collected === group[0].collected)));
  return [...current, ...collected.filter((copy) => gone.has(copy))];
}

export function byPlaceInSource(a: Occurrence, b: Occurrence): number {
  return (a.depth ?? 0) - (b.depth ?? 0) || a.ordinal - b.ordinal;
}

function hasMoved(copy: Occurrence, live: Occurrence): boolean {
  if (copy.depth !== null || live.depth !== null) return copy.message === live.message;
  const losesNothing = JSON.stringify(fillIn(live.record, copy.record)) === JSON.stringify(live.record);
  return losesNothing && changedFields(copy.record, live.record).length === 0;
}
