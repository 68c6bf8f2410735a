import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OUTPUT_MARKER, realPathOf } from '../../common/paths.js';
import { rename, withLock } from '../../common/writing.js';
import type { CollectPlan } from './collect.js';

/** Plans and writes under a lock, so that two runs at once both count. A rename makes the write all or nothing. */
export async function updateCollected<Plan extends CollectPlan>(
  into: string,
  makePlan: () => Promise<Plan>,
): Promise<Plan> {
  const path = realPathOf(into);
  const written = await withLock(into, async () => {
    const before = bytesOf(path);
    const plan = await makePlan();
    // A run that is paused loses its lock, and git takes none, so the file itself is checked before it is replaced.
    const isUnchanged = () => bytesOf(path).equals(before);
    const isDone = plan.hasChanges ? replaceIf(isUnchanged, path, `${plan.lines.join('\n')}\n`) : isUnchanged();
    return isDone ? plan : null;
  });
  return written ?? updateCollected(into, makePlan);
}

function replaceIf(isUnchanged: () => boolean, path: string, text: string): boolean {
  // A draft that a killed run leaves must never be read as a source, so its folder is marked as output.
  const folder = `${path}.draft`;
  const draft = join(folder, String(process.pid));
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, OUTPUT_MARKER), '');
    writeFileSync(draft, text, { flush: true, mode: statSync(path, { throwIfNoEntry: false })?.mode });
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
