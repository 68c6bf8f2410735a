import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type CollectPlan, planCollect } from '../archive/collected/collect.js';
import { updateCollected } from '../archive/collected/store.js';
import { type ContextLevel, KEPT_FILE } from '../archive/types.js';
import { readSources } from '../chats/read.js';
import { realPathOf } from '../common/paths.js';
import type { Settings } from '../config/settings.js';

export interface CollectOptions {
  prune?: boolean;
  dryRun?: boolean;
}

/** A filter by date adds nothing to a collected file and takes nothing from it, and no savepoint passes this one. */
const NOTHING_NEW = { since: '9999', until: '0000' };

/**
 * Brings the collected file up to date. The file of kept suggestions is committed too, so whatever has since been
 * withheld, masked or edited goes from that as well. Both are planned before either is written, since each may know
 * of something withheld that the other lacks.
 */
export async function collect(
  settings: Settings & { context: ContextLevel },
  into: string,
  { prune = false, dryRun = false }: CollectOptions = {},
): Promise<CollectPlan & { kept?: CollectPlan }> {
  const sources = await readSources(settings);
  const update: typeof updateCollected = dryRun ? (_, makePlan) => makePlan() : updateCollected;
  const keptFile = join(settings.root, KEPT_FILE);

  return update(into, async () => {
    const plan = await planCollect(sources, settings, into, prune);
    if (!existsSync(keptFile) || realPathOf(keptFile) === realPathOf(into)) return plan;
    const collectedFiles = [...new Set([...sources.collectedFiles, ...(plan.hadFile ? [into] : [])])];
    const planKept = () =>
      planCollect({ ...sources, collectedFiles }, { ...settings, ...NOTHING_NEW }, keptFile, false);
    return { ...plan, kept: await update(keptFile, planKept) };
  });
}
