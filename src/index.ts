import { resolveSettings } from './config/settings.js';
import { type TrailData, toData } from './core/data.js';
import type { ArchiveOptions } from './core/open-archive.js';
import { readSnapshot } from './core/snapshot.js';

export type { Finding } from './common/finding.js';
export type { Config, Options } from './config/schema.js';
export type { SavepointData as Savepoint, TrailData } from './core/data.js';
export type { DetailsData as SavepointDetails } from './core/details.js';
export { type OpenArchive, openArchive } from './core/open-archive.js';
export type { SearchData as SearchResults } from './core/search.js';
export type { ArchiveOptions as ReadTrailOptions };

/** Reads notes and logs, and resolves to what `savepoint-trail list --format json` prints. */
export async function readTrail({ onFinding, ...options }: ArchiveOptions = {}): Promise<TrailData> {
  const { archive, trail } = await readSnapshot({ ...resolveSettings(options), threads: false }, 'headlines');
  for (const finding of archive.findings) onFinding?.(finding);
  return toData(trail.savepoints);
}
