import type { MergedSavepoint, Occurrence } from '../internal-types.js';
import { CONTEXT_LEVELS, type ContextLevel } from '../types.js';

/** The file that `collect` is adding to. What it holds stays, unless `prune` applies the present choices to it. */
export interface Retention {
  path: string;
  prune: boolean;
}

/** How much text goes out around each occurrence of a savepoint. Those with none are left out. */
export function levelsOf(savepoint: MergedSavepoint, asked: ContextLevel, retention?: Retention, isFiltered = false) {
  const levels = new Map<Occurrence, ContextLevel>();
  const agreeing = new Set(savepoint.agreeing);
  for (const occurrence of savepoint.occurrences) {
    const isInWholeChat = asked === 'full' && occurrence.depth !== null && agreeing.has(occurrence);
    const isWanted = !isFiltered && (occurrence === savepoint.shown || isInWholeChat);
    const wanted = isWanted ? lower(asked, occurrence.available) : 'none';
    const stored = retainedCopyOf(occurrence, retention)?.available ?? 'none';
    const level = higher(wanted, retention?.prune ? lower(stored, asked) : stored);
    if (level !== 'none') levels.set(occurrence, level);
  }
  return levels;
}

export function retainedCopyOf(occurrence: Occurrence, retention?: Retention): Occurrence | undefined {
  const copy = occurrence.collected ? occurrence : occurrence.earlier;
  return retention && copy?.place.path === retention.path ? copy : undefined;
}

function lower(a: ContextLevel, b: ContextLevel): ContextLevel {
  return CONTEXT_LEVELS.indexOf(a) < CONTEXT_LEVELS.indexOf(b) ? a : b;
}

function higher(a: ContextLevel, b: ContextLevel): ContextLevel {
  return lower(a, b) === a ? b : a;
}
