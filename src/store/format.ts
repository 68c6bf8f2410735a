import { TrailError } from '../common/errors.js';
import { fieldsOf, parseJson } from '../common/json.js';
import { displayPath } from '../common/paths.js';

/** Of every file in the store, and of the committed state file. */
export const STORE_VERSION = 1;

/** Parses one value of a stored file, and refuses a newer format by name. */
export function parseStored(json: string, path: string): unknown {
  const value = parseJson(json);
  const { version } = fieldsOf(value);
  if (typeof version !== 'number' || version <= STORE_VERSION) return value;
  throw new TrailError(
    `${displayPath(path)} has the newer format version ${version}.`,
    `Upgrade savepoint-trail: this release reads up to version ${STORE_VERSION}.`,
  );
}
