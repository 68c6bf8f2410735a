import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { errorCode, TrailError } from '../../common/errors.js';
import { displayPath, OUTPUT_MARKER, realPathOf } from '../../common/paths.js';
import type { CollectPlan } from './collect.js';

/** A killed run leaves its lock behind, and the next run takes it over after this long. */
const STALE_MS = 10_000;
const RETRIES = { retries: 240, factor: 1, minTimeout: 250 };

/** Plans and writes under a lock, so that two runs at once both count. A rename makes the write all or nothing. */
export async function updateCollected(into: string, makePlan: () => Promise<CollectPlan>): Promise<CollectPlan> {
  const path = realPathOf(into);
  try {
    mkdirSync(dirname(path), { recursive: true });
    const release = await lock(path, { realpath: false, stale: STALE_MS, retries: RETRIES });
    try {
      const plan = await makePlan();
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
  // A draft that a killed run leaves must never be read as a source, so its folder is marked as output.
  const folder = `${path}.draft`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, OUTPUT_MARKER), '');
  writeFileSync(join(folder, 'draft'), text, { flush: true });
  renameSync(join(folder, 'draft'), path);
  rmSync(folder, { recursive: true });
}
