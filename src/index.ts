import type { Options } from './config/schema.js';
import { resolveSettings } from './config/settings.js';
import { type TrailData, toData } from './data.js';
import type { Finding } from './finding.js';
import { load } from './pipeline.js';

export type { Config, Options } from './config/schema.js';
export type { SavepointData as Savepoint, TrailData } from './data.js';
export type { Finding } from './finding.js';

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
