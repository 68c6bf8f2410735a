import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { readRules } from '../../config/rules.js';
import type { Settings } from '../../config/settings.js';
import type { Snapshot } from '../snapshot.js';

/** Whether the configurations still say what they did when a snapshot was read. A build can take minutes, or be paused. */
export function obeysConfiguration({ settings, archive }: Snapshot, now: Settings): boolean {
  const plain = ({ onProgress: _, ...rest }: Settings) => JSON.stringify(rest);
  return (
    plain(settings) === plain(now) &&
    archive.boundBy.every(
      (rules) =>
        rules.configFiles.every((path) => existsSync(path)) &&
        isDeepStrictEqual(readRules(rules.configFiles, rules.scope), rules),
    )
  );
}
