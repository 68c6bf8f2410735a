import type { RestoreOutcome } from '../../reader/position.js';
import { isolated } from '../../shared/direction.js';
import { type SavePoint, SavePointError } from '../save-point.js';
import { findSavePoint } from './store.js';

/** In a link that restores, this names the Save Point. */
export const RESTORE_PARAMETER = 'restore';

export const UNKNOWN_SAVE_POINT =
  'This link names a Save Point that was not found for this page, so nothing was restored. Save Points stay in the browser where they were made.';

const OUTCOMES: Record<RestoreOutcome, (name: string) => string> = {
  exact: (name) => `Restored “${name}”.`,
  followed: (name) =>
    `Restored “${name}”. That turn has been replaced since, so this is its place on the branch that is now live.`,
  unpublished: (name) =>
    `“${name}” could not be placed, because its message is not published now. This is about where it was.`,
};

export function restoredNotice({ name, position }: SavePoint, outcome: RestoreOutcome = 'exact'): string {
  const spared = position ? 'later turns, other branches' : 'later savepoints';
  return `${OUTCOMES[outcome](isolated(name))} Nothing was deleted: ${spared} and your other Save Points are all still there.`;
}

/**
 * The Save Point that this page was opened to restore, or null if this browser does not have it. The address forgets
 * it, so that it is restored once.
 */
export function takeRestoreRequest(): SavePoint | null | undefined {
  const url = new URL(location.href);
  const id = url.searchParams.get(RESTORE_PARAMETER);
  if (id === null) return undefined;
  url.searchParams.delete(RESTORE_PARAMETER);
  history.replaceState(null, '', url);
  return findSavePoint(id) ?? null;
}

/** Any other error is a fault of ours, and is not passed off as advice. */
export function reasonOf(error: unknown): string {
  if (error instanceof SavePointError) return error.message;
  throw error;
}
