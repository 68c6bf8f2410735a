import { TrailError, UsageError } from '../common/errors.js';
import { counted, shortened } from '../common/wording.js';
import type { Savepoint } from '../trail/types.js';

const MOST_CANDIDATES = 10;

/** By its id or a former one, by the name in its tag's `id:` field, or by any part of an id that only one has. */
export function findSavepoint<Found extends Pick<Savepoint, 'id' | 'formerIds' | 'name' | 'headline'>>(
  savepoints: Found[],
  given: string,
): Found {
  const part = given.trim().toLowerCase();
  if (part === '') throw new UsageError('The id is empty.', '"savepoint-trail list" prints the ids.');
  const named = savepoints.filter(({ name, formerIds }) => name?.toLowerCase() === part || formerIds.includes(part));
  const candidates = named.length > 0 ? named : savepoints.filter(({ id }) => id.includes(part));
  const found = savepoints.find(({ id }) => id === part) ?? (candidates.length === 1 ? candidates[0] : undefined);
  if (found) return found;

  if (candidates.length === 0) {
    throw new TrailError(
      `No savepoint has ${JSON.stringify(given)} in its id.`,
      'It may be withheld, or its headline edited. Find it with "savepoint-trail search" or "savepoint-trail list".',
    );
  }
  const lines = candidates.slice(0, MOST_CANDIDATES).map(({ id, headline }) => `  ${id}  ${shortened(headline, 80)}`);
  throw new TrailError(
    `${JSON.stringify(given)} fits ${counted(candidates.length, 'savepoint')}.`,
    ['Give more of the id:', ...lines, ...(candidates.length > MOST_CANDIDATES ? ['  …'] : [])].join('\n'),
  );
}
