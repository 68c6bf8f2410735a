import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { errorCode, TrailError } from '../../common/errors.js';
import { displayPath, OUTPUT_MARKER, realPathOf } from '../../common/paths.js';
import { rename, writeFailure } from '../../common/writing.js';
import type { CollectPlan } from './collect.js';

/** A killed run leaves its lock behind, and the next run takes it over after this long. */
const STALE_MS = 10_000;
const RETRIES = { retries: 240, factor: 1, minTimeout: 250 };

/** Plans and writes under a lock, so that two runs at once both count. A rename makes the write all or nothing. */
export async function updateCollected(into: string, makePlan: () => Promise<CollectPlan>): Promise<CollectPlan> {
  const path = realPathOf(into);
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A run that is paused loses its lock, and git takes none, so the file itself is checked before it is replaced.
    for (;;) {
      const plan = await tryUpdate(path, makePlan);
      if (plan) return plan;
    }
  } catch (error) {
    const problem = `${displayPath(into)} could not be written`;
    if (errorCode(error) !== 'ELOCKED') throw writeFailure(error, problem, 'its folder');
    throw new TrailError(`${problem}, because another "collect" holds it.`, 'Wait for that one to end.');
  }
}

/** Null when the file changed after the plan was made from it. */
async function tryUpdate(path: string, makePlan: () => Promise<CollectPlan>): Promise<CollectPlan | null> {
  // Losing the lock is no harm, since the file is checked.
  const onCompromised = () => {};
  const release = await lock(path, { realpath: false, stale: STALE_MS, retries: RETRIES, onCompromised });
  try {
    const before = bytesOf(path);
    const plan = await makePlan();
    const isUnchanged = () => bytesOf(path).equals(before);
    const isDone = plan.hasChanges ? replaceIf(isUnchanged, path, `${plan.lines.join('\n')}\n`) : isUnchanged();
    return isDone ? plan : null;
  } finally {
    await release().catch(onCompromised);
  }
}

function replaceIf(isUnchanged: () => boolean, path: string, text: string): boolean {
  // A draft that a killed run leaves must never be read as a source, so its folder is marked as output.
  const folder = `${path}.draft`;
  const draft = join(folder, String(process.pid));
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, OUTPUT_MARKER), '');
    writeFileSync(draft, text, { flush: true });
    // A run that took over the lock removes the folder, and this draft with it.
    if (!isUnchanged() || !existsSync(draft)) return false;
    rename(draft, path);
    return true;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function bytesOf(path: string): Buffer {
  return existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
}
