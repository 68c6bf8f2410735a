import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { ParseError } from 'jsonc-parser';
import { errorCode, TrailError } from '../common/errors.js';
import { displayPath, expandHome } from '../common/paths.js';
import { decode } from '../files/text.js';
import { type Config, configSchema } from './schema.js';
import { describeIssues } from './validate.js';

export const CONFIG_FILE = 'savepoint-trail.config.json';

export function readConfig(path: string): Config {
  return parseConfig(readConfigText(path), path);
}

/** The absolute paths that a folder's configuration lists, if it has one. */
export function sourcesListedIn(folder: string): string[] {
  const path = resolve(folder, CONFIG_FILE);
  const { sources = [] } = existsSync(path) ? readConfig(path) : {};
  return sources.map((source) => resolve(folder, expandHome(source)));
}

export function parseConfig(text: string, path: string): Config {
  const input = parseJson(text, path);
  const result = configSchema.safeParse(input);
  if (result.success) return result.data;
  throw new TrailError(`${displayPath(path)}:`, describeIssues(result.error, configSchema, input));
}

export function readConfigText(path: string): string {
  try {
    return decode(readFileSync(path));
  } catch (error) {
    throw new TrailError(
      `The configuration ${displayPath(path)} cannot be read (${errorCode(error)}).`,
      'Check the path, or write one with "savepoint-trail init".',
    );
  }
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Node does not always say where the fault is. This parser does, and is too slow to load on every run.
    const { parse }: typeof import('jsonc-parser') = createRequire(import.meta.url)('jsonc-parser');
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const line = text.slice(0, errors[0]?.offset).split('\n').length;
    throw new TrailError(
      `${displayPath(path)}:${line}: this is not valid JSON.`,
      'Look for a missing quote or bracket, a comment, or a comma after the last item.',
    );
  }
}
