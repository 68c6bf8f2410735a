import { TrailError, UsageError } from '../common/errors.js';
import { counted, shortened } from '../common/wording.js';
import type { Savepoint } from '../trail/types.js';

const MOST_CANDIDATES = 10;

type Named = Pick<Savepoint, 'id' | 'formerIds' | 'name' | 'headline'>;

/** By id or former id, by the name in a tag's `id:` field, or else by any part of an id. */
export function fittingSavepoints<Found extends Named>(savepoints: Found[], given: string): Found[] {
  const part = given.trim().toLowerCase();
  if (part === '') throw new UsageError('The id is empty.', '"savepoint-trail list" prints the ids.');
  const exact = savepoints.filter(({ id }) => id === part);
  const named = savepoints.filter(({ name, formerIds }) => name?.toLowerCase() === part || formerIds.includes(part));
  return [exact, named].find(({ length }) => length > 0) ?? savepoints.filter(({ id }) => id.includes(part));
}

/** The only one that fits. */
export function findSavepoint<Found extends Named>(savepoints: Found[], given: string): Found {
  const candidates = fittingSavepoints(savepoints, given);
  if (candidates.length === 1 && candidates[0]) return candidates[0];

  if (candidates.length === 0) {
    throw new TrailError(
      `No savepoint has ${JSON.stringify(given)} in its id.`,
      'It may be withheld, or its tag may have been reworded. Find it with "savepoint-trail search" or "savepoint-trail list".',
    );
  }
  const lines = candidates.slice(0, MOST_CANDIDATES).map(({ id, headline }) => `  ${id}  ${shortened(headline, 80)}`);
  throw new TrailError(
    `${JSON.stringify(given)} fits ${counted(candidates.length, 'savepoint')}.`,
    ['Give more of the id:', ...lines, ...(candidates.length > MOST_CANDIDATES ? ['  …'] : [])].join('\n'),
  );
}
