import type { Entry, Sighting } from './stages.js';
import { CONTEXT_LEVELS, type ContextLevel } from './types.js';

/** The file that `collect` is adding to. What it holds stays, unless `prune` applies the present choices to it. */
export interface Retention {
  path: string;
  prune: boolean;
}

/** How much text goes out around each telling of a savepoint. Those with none are left out. */
export function levelsOf(entry: Entry, asked: ContextLevel, retention?: Retention, isFiltered = false) {
  const levels = new Map<Sighting, ContextLevel>();
  const agreeing = new Set(entry.agreeing);
  for (const sighting of entry.sightings) {
    const isInWholeChat = asked === 'full' && sighting.depth !== null && agreeing.has(sighting);
    const isWanted = !isFiltered && (sighting === entry.shown || isInWholeChat);
    const wanted = isWanted ? lower(asked, sighting.available) : 'none';
    const stored = retainedCopyOf(sighting, retention)?.available ?? 'none';
    const level = higher(wanted, retention?.prune ? lower(stored, asked) : stored);
    if (level !== 'none') levels.set(sighting, level);
  }
  return levels;
}

export function retainedCopyOf(sighting: Sighting, retention?: Retention): Sighting | undefined {
  const copy = sighting.collected ? sighting : sighting.earlier;
  return retention && copy?.place.path === retention.path ? copy : undefined;
}

function lower(a: ContextLevel, b: ContextLevel): ContextLevel {
  return CONTEXT_LEVELS.indexOf(a) < CONTEXT_LEVELS.indexOf(b) ? a : b;
}

function higher(a: ContextLevel, b: ContextLevel): ContextLevel {
  return lower(a, b) === a ? b : a;
}
