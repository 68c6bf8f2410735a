import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveSettings } from '../../src/config/settings.js';
import { collect } from '../../src/core/collect.js';

export const COLLECTED = 'kept/collected.jsonl';

/** Collects as the command does, into a file in the folder, and gives the plan that was carried out and the file's lines. */
export async function collectInto(folder, { prune = false, ...options }) {
  const settings = resolveSettings({ cache: false, context: 'excerpt', ...options }, folder);
  const plan = await collect(settings, join(folder, COLLECTED), { prune });
  return { ...plan, lines: readFileSync(join(folder, COLLECTED), 'utf8').trimEnd().split('\n') };
}
