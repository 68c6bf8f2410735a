// What keeps the memory true when a model writes to it.
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { ProjectAssigner } from '../../archive/projects.js';
import { loosely } from '../../archive/references/lookup.js';
import { TrailError } from '../../common/errors.js';
import { looseName } from '../../common/nearest.js';
import { relatedTo } from '../../trail/similarity/related.js';
import { stillStands } from '../../trail/status.js';
import type { Savepoint } from '../../trail/types.js';
import { fittingSavepoints } from '../find-savepoint.js';
import type { Snapshot } from '../snapshot.js';

const MAX_CANDIDATES = 3;

/**
 * The whole id of the one savepoint that a reference names.
 * @param whole Holds the savepoints that the assistant is not shown. It may name one by a whole id that the user gave it.
 */
export function namedIn({ trail }: Snapshot, whole: Snapshot, reference: string): string {
  if (whole.trail.byId.has(reference.trim())) return reference.trim();
  const byHeadline = trail.savepoints.filter(({ headline }) => loosely(headline) === loosely(reference));
  const [only, another] = byHeadline.length > 0 ? byHeadline : fittingSavepoints(trail.savepoints, reference);
  if (only && !another) return only.id;
  throw new TrailError(
    `Nothing was saved, because supersedes ${only ? 'fits several savepoints' : 'names no savepoint'}.`,
    'Find its id with "savepoint-trail search", or leave it out.',
  );
}

/** A decision that was replaced and is made again is a new savepoint, so only one that stands can be repeated. */
export function repeatOf(
  { headline, project, supersedes }: SavepointRecord,
  { trail, settings }: Snapshot,
): Savepoint | undefined {
  const name = looseName(new ProjectAssigner(settings).rename(project ?? ''));
  return trail.savepoints.findLast(
    (other) =>
      stillStands(other) &&
      loosely(other.headline) === loosely(headline) &&
      looseName(other.project ?? '') === name &&
      (!supersedes || other.links.some(({ to }) => to === supersedes)),
  );
}

/** The standing decisions of its project that a savepoint is most like. */
export function mayBeReplacedBy(id: string, { trail }: Snapshot): Savepoint[] {
  const savepoint = trail.byId.get(id);
  if (!savepoint) return [];
  const guessed = savepoint.links.flatMap(({ type, to }) => (type === 'revises' && trail.byId.get(to ?? '')) || []);
  const related = relatedTo(savepoint, trail).map((one) => one.savepoint);
  return [...new Set([...guessed, ...related])]
    .filter((other) => stillStands(other) && other.project === savepoint.project)
    .slice(0, MAX_CANDIDATES);
}
