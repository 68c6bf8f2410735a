import { Names } from '../archive/names.js';
import type { Archive, ArchiveSettings, TrailSources } from '../archive/types.js';
import { makeFromSources } from '../chats/read.js';
import { once } from '../common/once.js';
import { timed } from '../common/timing.js';
import type { Settings } from '../config/settings.js';
import type { Audit } from '../reports/audit/audit.js';
import type { Trail, TrailOptions } from '../trail/types.js';
import { archiveSettings, type Detail } from './archive-settings.js';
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
  const forArchive = archiveSettings(settings, found, detail);
  // The archive's paths are as seen from the working folder, so that is part of the recipe.
  const recipe = [forArchive, trailOptions(settings), settings.model, process.cwd()];
  const { archive, trail } = await makeFromSources(found, settings, recipe, async (sources) => {
    const archive = await archiveFrom(inTrail(sources, found, settings), forArchive);
    // The cache would not see a model change, so links that use one are not kept.
    return { archive, trail: settings.model ? null : await link(archive, settings) };
  });
  afterReading(settings, archive.learnt);
  return createSnapshot(settings, archive, trail ?? (await link(archive, settings)));
}

/** For a caller that has read the sources itself. */
export async function snapshotFrom(sources: TrailSources, settings: Settings, detail: Detail): Promise<Snapshot> {
  const snapshot = await previewFrom(sources, settings, detail);
  afterReading(settings, snapshot.archive.learnt);
  return snapshot;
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
    const names = new Names(settings.unthreaded.length > 0 ? archive.savepoints : []);
    const unthreaded = settings.unthreaded.flatMap((name) => names.certain(name)).map(({ id }) => id);
    return buildTrail(archive.savepoints, { ...trailOptions(settings), unthreaded, vectors });
  });
}

async function embed(model: string, archive: Archive, settings: Settings) {
  const { openModel, vectorsOf } = await import('../search/meaning/vectors.js');
  return vectorsOf(archive.savepoints, await openModel(model, settings.onProgress), settings);
}

function trailOptions({ families, unthreaded, threads }: Settings): TrailOptions {
  return { families, unthreaded, threads };
}
