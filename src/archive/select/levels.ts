import type { MergedSavepoint, Occurrence } from '../internal-types.js';
import { type ArchiveSettings, CONTEXT_LEVELS, type ContextLevel } from '../settings.js';

/** The file that `collect` is adding to. What it holds stays, whatever this run's filters are. */
export interface Retention {
  path: string;
  /** Whether what an earlier run's flag took out may come back. */
  liftsFlags: boolean;
  /** By id and key, the text that the file itself holds, which stays while other text waits in the store. */
  written: Map<string, ContextLevel>;
}

/** How much text goes out around each occurrence of a savepoint. Those with none are left out. */
export function levelsOf(
  savepoint: MergedSavepoint,
  { context: asked, view }: ArchiveSettings,
  retention?: Retention,
  isFiltered = false,
) {
  const levels = new Map<Occurrence, ContextLevel>();
  const agreeing = new Set(savepoint.agreeing);
  for (const occurrence of savepoint.occurrences) {
    const isInWholeChat = asked === 'full' && occurrence.depth !== null && agreeing.has(occurrence);
    const isWanted = !isFiltered && (occurrence === savepoint.shown || isInWholeChat);
    const wanted = isWanted ? lower(asked, occurrence.available) : 'none';
    const stored = retainedCopyOf(occurrence, retention)?.available ?? 'none';
    const allowed = higher(asked, retention?.written.get(savepoint.id + occurrence.key) ?? 'none');
    const level = higher(wanted, view === 'whole' ? stored : lower(stored, allowed));
    if (level !== 'none') levels.set(occurrence, level);
  }
  return levels;
}

export function retainedCopyOf(occurrence: Occurrence, retention?: Retention): Occurrence | undefined {
  const copy = occurrence.collected ? occurrence : occurrence.earlier;
  return retention && copy?.place.path === retention.path ? copy : undefined;
}

export function lower(a: ContextLevel, b: ContextLevel): ContextLevel {
  return CONTEXT_LEVELS.indexOf(a) < CONTEXT_LEVELS.indexOf(b) ? a : b;
}

function higher(a: ContextLevel, b: ContextLevel): ContextLevel {
  return lower(a, b) === a ? b : a;
}
