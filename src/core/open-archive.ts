import type { Finding } from '../common/finding.js';
import { oneAtATime } from '../common/one-at-a-time.js';
import type { Options } from '../config/schema.js';
import { resolveSettings } from '../config/settings.js';
import { type BriefOptions, findProject, writeBrief } from './brief.js';
import { type SavepointData, toData } from './data.js';
import { type DetailsData, detailsData, detailsReader } from './details.js';
import { type SearchData, type SearchOptions, searchData, searchSnapshot } from './search.js';
import { readSnapshotAndSources } from './snapshot.js';
import type { Reach } from './widen-excerpt.js';

export interface ArchiveOptions extends Options {
  /** Called for each thing that was passed over, refused or is worth mending while reading. */
  onFinding?: (finding: Finding) => void;
}

export interface OpenArchive {
  /** As `list --format json` prints them, oldest first. */
  readonly savepoints: SavepointData[];
  /** As `check --format json` prints them, the gravest first. */
  readonly findings: Finding[];
  /** What `search --format json` prints. */
  search(query: string, options?: SearchOptions): Promise<SearchData>;
  /** One item of `show --format json`. The id may be shortened, or be an `id:` name. */
  get(id: string, reach?: Reach): Promise<DetailsData>;
  /** What `resume` prints. */
  brief(project: string, options?: BriefOptions): Promise<string>;
  /** Reads the configuration and the sources again. If that fails, the archive stays as it was. */
  refresh(): Promise<void>;
}

/** Reads notes and logs once, and answers any number of questions about them. */
export async function openArchive(options: ArchiveOptions = {}): Promise<OpenArchive> {
  const folder = process.cwd();
  let current = await read(options, folder);
  // A slow early reading must never replace a later one.
  const inTurn = oneAtATime();

  return {
    get savepoints() {
      return current.savepoints;
    },
    get findings() {
      return current.findings;
    },
    async search(query, searchOptions) {
      const { snapshot } = current;
      return searchData(await searchSnapshot(snapshot, query, searchOptions), snapshot);
    },
    async get(id, reach = {}) {
      const { snapshot, detailsOf } = current;
      return detailsData(await detailsOf(id, reach), snapshot.trail);
    },
    brief: async (project, briefOptions) =>
      writeBrief(current.snapshot, findProject(current.snapshot, project), briefOptions),
    refresh: () =>
      inTurn(async () => {
        current = await read(options, folder);
      }),
  };
}

async function read({ onFinding, ...options }: ArchiveOptions, folder: string) {
  const settings = { ...resolveSettings(options, folder), threads: false };
  const [snapshot, sources] = await readSnapshotAndSources(settings, settings.context ?? 'excerpt');
  for (const finding of snapshot.archive.findings) onFinding?.(finding);

  return {
    snapshot,
    savepoints: toData(snapshot.trail.savepoints).savepoints,
    findings: (await snapshot.audit()).findings,
    detailsOf: detailsReader(snapshot, sources),
  };
}
