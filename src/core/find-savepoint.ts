import { type Named, Names } from '../archive/names.js';
import { TrailError, UsageError } from '../common/errors.js';
import { counted, shortened } from '../common/wording.js';

const MAX_CANDIDATES = 10;

type Findable = Named & { headline: string };

/** By id or former id, by the name in a tag's `id:` field, or else by any part of an id. */
export function fittingSavepoints<Found extends Findable>(savepoints: Found[], given: string): Found[] {
  if (given.trim() === '') throw new UsageError('The id is empty.', '"savepoint-trail list" prints the ids.');
  return new Names(savepoints).best(given, true);
}

/** The only one that fits. */
export function findSavepoint<Found extends Findable>(savepoints: Found[], given: string): Found {
  const candidates = fittingSavepoints(savepoints, given);
  if (candidates.length === 1 && candidates[0]) return candidates[0];

  if (candidates.length === 0) {
    throw new TrailError(
      `No savepoint has ${JSON.stringify(given)} in its id.`,
      `It may be withheld, or its tag may have been reworded. Find it with "savepoint-trail search" or "savepoint-trail list". If it was a suggestion, a model's may have replaced it, and "savepoint-trail suggest" has the new id.`,
    );
  }
  const lines = candidates.slice(0, MAX_CANDIDATES).map(({ id, headline }) => `  ${id}  ${shortened(headline, 80)}`);
  throw new TrailError(
    `${JSON.stringify(given)} fits ${counted(candidates.length, 'savepoint')}.`,
    ['Give more of the id:', ...lines, ...(candidates.length > MAX_CANDIDATES ? ['  …'] : [])].join('\n'),
  );
}
