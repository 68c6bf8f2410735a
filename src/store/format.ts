import type { z } from 'zod';
import { TrailError } from '../common/errors.js';
import { fieldsOf, parseJson } from '../common/json.js';
import { displayPath } from '../common/paths.js';
import { contentOf } from '../common/writing.js';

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

/**
 * Undefined if there is no such file.
 * @param fix What to do if it is damaged.
 */
export function readStored<Value>(path: string, schema: z.ZodType<Value>, fix: string): Value | undefined {
  const content = contentOf(path);
  if (!content) return undefined;
  const value = schema.safeParse(parseStored(content.toString(), path)).data;
  if (value) return value;
  throw new TrailError(`${displayPath(path)} is damaged.`, fix);
}

export function storedText(value: object, indent?: number): string {
  return `${JSON.stringify({ version: STORE_VERSION, ...value }, null, indent)}\n`;
}
