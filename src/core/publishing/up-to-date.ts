import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Rules } from '../../archive/settings.js';
import { rulesOfJoined } from '../../config/joined.js';
import { readRules } from '../../config/rules.js';
import type { Settings } from '../../config/settings.js';
import type { Snapshot } from '../snapshot.js';

/** Whether the configurations still say what they did when a snapshot was read. A build can take minutes, or be paused. */
export function obeysConfiguration({ settings, archive }: Snapshot, now: Settings): boolean {
  const plain = ({ onProgress: _, ...rest }: Settings) => JSON.stringify(rest);
  return plain(settings) === plain(now) && archive.boundBy.every(isAsItWas);
}

/** A reading adds keys of its own to what the files say. */
function isAsItWas(rules: Rules): boolean {
  const { configFiles, scope, root, isJoined } = rules;
  if (!configFiles.every((path) => existsSync(path))) return false;
  const now = isJoined ? rulesOfJoined(root, scope ?? root) : readRules(configFiles, scope);
  return isDeepStrictEqual({ ...rules, ...now }, rules);
}
