import { rememberSightings } from '../archive/choices/sightings.js';
import { Names } from '../archive/names.js';
import type { ArchiveSettings, FoundInTrail, TrailSources } from '../archive/settings.js';
import type { Archive } from '../archive/types.js';
import { read } from '../chats/read.js';
import type { SourcesRead } from '../chats/read-found.js';
import { once } from '../common/memoize.js';
import { timed } from '../common/timing.js';
import type { Settings } from '../config/settings.js';
import type { Audit } from '../reports/audit/audit.js';
import type { Trail } from '../trail/types.js';
import { archiveSettings, type Detail } from './archive-settings.js';
import { CachedSnapshots, type Result } from './cached-snapshots.js';
import { settleMerge } from './committed/after-merge.js';
import { afterReading } from './learn.js';
import { findSources, inTrail } from './sources.js';

/** The sources as they were at one moment: selected, masked and linked. Every command and page is a view of one. */
export interface Snapshot {
  settings: Settings;
  archive: Archive;
  trail: Trail;
  /** Worked out once, when it is first asked for. */
  audit(): Promise<Audit>;
}

export async function readSnapshot(settings: Settings, detail: Detail): Promise<Snapshot> {
  const found = await findSources(settings);
  return recallOrMake(found, settings, detail, () => read(found, settings));
}

/** For a caller that will want more of the sources, as they were at the same moment. */
export async function readSnapshotAndSources(settings: Settings, detail: Detail): Promise<[Snapshot, TrailSources]> {
  const found = await findSources(settings);
  const reading = await read(found, settings);
  return [await recallOrMake(found, settings, detail, async () => reading), inTrail(reading.sources, found, settings)];
}

async function recallOrMake(
  found: FoundInTrail,
  settings: Settings,
  detail: Detail,
  readFiles: () => Promise<SourcesRead>,
): Promise<Snapshot> {
  const forArchive = archiveSettings(settings, found, detail);
  async function make(): Promise<Result> {
    // The logs behind the sources are let go before the archive is made.
    const { sources, inputs } = await readFiles().then(({ sources, inputs }) => ({ sources, inputs }));
    return { archive: await archiveFrom(inTrail(sources, found, settings), forArchive), inputs };
  }

  const cache = new CachedSnapshots(found, settings, forArchive);
  const recalled = cache.recall();
  const result = recalled ?? (detail === 'headlines' ? cache.recallHeadlines() : undefined) ?? (await make());
  const { archive, linked } = result;
  if (recalled) afterReading(settings, archive.learnt);
  else await afterFreshReading(archive, settings);

  const hasThreads = settings.threads !== false;
  const isLinked = linked && !settings.model && (linked.hasThreads || !hasThreads);
  const trail = isLinked ? linked.trail : await link(archive, settings);
  if (!isLinked && !settings.model) cache.remember({ ...result, linked: { trail, hasThreads } });
  else if (!recalled) cache.remember(result);
  return createSnapshot(settings, archive, hasThreads ? trail : withoutThreads(trail));
}

function withoutThreads(trail: Trail): Trail {
  for (const savepoint of trail.savepoints) savepoint.thread = null;
  for (const project of trail.projects.values()) project.threads = [];
  return { ...trail, threads: new Map() };
}

/** For a caller that has read the sources itself. */
export async function snapshotFrom(sources: TrailSources, settings: Settings, detail: Detail): Promise<Snapshot> {
  const snapshot = await previewFrom(sources, settings, detail);
  await afterFreshReading(snapshot.archive, settings);
  return snapshot;
}

async function afterFreshReading(archive: Archive, settings: Settings): Promise<void> {
  afterReading(settings, archive.learnt);
  rememberSightings(settings.root, archive.savepoints);
  await settleMerge(archive, settings);
}

/** The trail as it would be with other sources or other choices. Nothing is learnt from it. */
export async function previewFrom(
  sources: TrailSources,
  settings: Settings,
  detail: Detail,
  view?: 'owner',
): Promise<Snapshot> {
  const archive = await archiveFrom(sources, archiveSettings(settings, sources.found, detail, view));
  return createSnapshot(settings, archive, await link(archive, settings));
}

export function archiveFrom(sources: TrailSources, settings: ArchiveSettings): Promise<Archive> {
  return timed('select and mask', async () => {
    // A cached archive needs neither the grammar nor the masking rules, which are slow to load.
    const { buildArchive } = await import('../archive/build.js');
    return buildArchive(sources, settings);
  });
}

export function createSnapshot(settings: Settings, archive: Archive, trail: Trail): Snapshot {
  const runAudit = async () => (await import('../reports/audit/audit.js')).auditTrail(archive, trail);
  return { settings, archive, trail, audit: once(runAudit) };
}

async function link(archive: Archive, settings: Settings): Promise<Trail> {
  const { model } = settings;
  const vectors = model ? await timed('embed', () => embed(model, archive, settings)) : undefined;
  return timed('link', async () => {
    const { buildTrail } = await import('../trail/build.js');
    const { families, threads } = settings;
    const names = new Names(settings.unthreaded.length > 0 ? archive.savepoints : []);
    const unthreaded = settings.unthreaded.flatMap((name) => names.certain(name)).map(({ id }) => id);
    return buildTrail(archive.savepoints, { families, threads, unthreaded, vectors });
  });
}

async function embed(model: string, archive: Archive, settings: Settings) {
  const { openModel, vectorsOf } = await import('../search/meaning/vectors.js');
  return vectorsOf(archive.savepoints, await openModel(model, settings.onProgress), settings);
}
