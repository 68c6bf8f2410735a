import type { Finding } from './common/finding.js';
import type { Options } from './config/schema.js';
import { resolveSettings } from './config/settings.js';
import { type TrailData, toData } from './core/data.js';
import { load } from './core/pipeline.js';

export type { Finding } from './common/finding.js';
export type { Config, Options } from './config/schema.js';
export type { SavepointData as Savepoint, TrailData } from './core/data.js';

export interface ReadTrailOptions extends Options {
  /** Called for each thing that was passed over, refused or is worth mending while reading. */
  onFinding?: (finding: Finding) => void;
}

/** Reads notes and logs, and resolves to what `savepoint-trail list --format json` prints. */
export async function readTrail({ onFinding, ...options }: ReadTrailOptions = {}): Promise<TrailData> {
  const { archive, trail } = await load({ ...resolveSettings(options), threads: false }, 'none');
  for (const finding of archive.findings) onFinding?.(finding);
  return toData(trail.savepoints);
}
