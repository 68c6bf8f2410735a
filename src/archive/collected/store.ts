import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { errorCode, TrailError } from '../../errors.js';
import { displayPath } from '../../paths.js';
import type { CollectPlan } from './collect.js';

/** A killed run leaves its lock behind, and the next run takes it over after this long. */
const STALE_MS = 10_000;
const RETRIES = { retries: 240, factor: 1, minTimeout: 250 };

/** Plans and writes under a lock, so that two runs at once both count. A rename makes the write all or nothing. */
export async function updateCollected(into: string, makePlan: () => CollectPlan): Promise<CollectPlan> {
  const path = existsSync(into) ? realpathSync(into) : into;
  try {
    mkdirSync(dirname(path), { recursive: true });
    const release = await lock(path, { realpath: false, stale: STALE_MS, retries: RETRIES });
    try {
      const plan = makePlan();
      if (plan.hasChanges) replaceFile(path, `${plan.lines.join('\n')}\n`);
      return plan;
    } finally {
      await release();
    }
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    const fix =
      code === 'ELOCKED'
        ? 'Wait for the other "collect" to end.'
        : 'Check that you may write there, and that the disk has room.';
    throw new TrailError(`${displayPath(into)} could not be written (${code}), so it was left as it is.`, fix);
  }
}

function replaceFile(path: string, text: string): void {
  const draft = `${path}.tmp`;
  writeFileSync(draft, text, { flush: true });
  renameSync(draft, path);
}
