import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../common/errors.js';
import { setInJson } from '../common/json-edit.js';
import { parseConfig, readConfigText } from './file.js';
import { type Config, configSchema } from './schema.js';
import { describeIssues } from './validate.js';

/** The file's text with some keys changed. Every other key stays as it was written. */
export function rewriteConfig(path: string, change: (config: Config) => Config): string {
  const text = existsSync(path) ? readConfigText(path) : '{}\n';
  const before = parseConfig(text, path);
  const changed = change(before);
  const { error } = configSchema.safeParse(changed);
  if (error) throw new UsageError('Nothing was changed:', describeIssues(error, configSchema, changed));

  const isEmpty = (value: unknown) =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.entries(changed)
    .filter(([key, value]) =>
      key in before ? !isDeepStrictEqual(value, before[key as keyof Config]) : !isEmpty(value),
    )
    .reduce((json, [key, value]) => setInJson(json, [key], value), text);
}
