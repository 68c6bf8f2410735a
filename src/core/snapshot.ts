import type { Archive, ArchiveSettings, ContextLevel } from '../archive/types.js';
import { makeFromSources } from '../chats/read.js';
import type { Sources } from '../chats/types.js';
import { once } from '../common/once.js';
import { timed } from '../common/timing.js';
import type { Settings } from '../config/settings.js';
import type { Audit } from '../reports/audit/audit.js';
import type { Trail, TrailOptions } from '../trail/types.js';

/** The sources as they were at one moment: selected, masked and linked. Every command and page is a view of one. */
export interface Snapshot {
  settings: Settings;
  archive: Archive;
  trail: Trail;
  /** Worked out once, when it is first asked for. */
  audit(): Promise<Audit>;
}

/** @param context How much of the text around each tag to include. */
export async function readSnapshot(settings: Settings, context: ContextLevel): Promise<Snapshot> {
  const [snapshot] = await readSnapshotWith(settings, context, 'nothing', () => null);
  return snapshot;
}

/** @param derive Works out plain data from the archive, which is cached with it under `name`. */
export async function readSnapshotWith<Derived>(
  settings: Settings,
  context: ContextLevel,
  name: string,
  derive: (archive: Archive) => Derived,
): Promise<[Snapshot, Derived]> {
  // The archive's paths are as seen from the working folder, so that is part of the recipe.
  const recipe = [archiveSettings(settings, context), trailOptions(settings), settings.model, process.cwd(), name];
  const { archive, trail, derived } = await makeFromSources(settings, recipe, async (sources) => {
    const archive = await archiveFrom(sources, settings, context);
    // The cache would not see a model change, so links that use one are not kept.
    return { archive, trail: settings.model ? null : await link(archive, settings), derived: derive(archive) };
  });
  return [createSnapshot(settings, archive, trail ?? (await link(archive, settings))), derived];
}

/** For a caller that has read the sources itself. */
export async function snapshotFrom(sources: Sources, settings: Settings, context: ContextLevel): Promise<Snapshot> {
  const archive = await archiveFrom(sources, settings, context);
  return createSnapshot(settings, archive, await link(archive, settings));
}

export function archiveFrom(sources: Sources, settings: Settings, context: ContextLevel): Promise<Archive> {
  return timed('select and mask', async () => {
    // A cached archive needs neither the grammar nor the masking rules, which are slow to load.
    const { buildArchive } = await import('../archive/build.js');
    return buildArchive(sources, archiveSettings(settings, context));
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
    return buildTrail(archive.savepoints, { ...trailOptions(settings), vectors });
  });
}

async function embed(model: string, archive: Archive, settings: Settings) {
  const { openModel, vectorsOf } = await import('../search/meaning/vectors.js');
  return vectorsOf(archive.savepoints, await openModel(model, settings.onProgress), settings);
}

function trailOptions({ families, unthreaded, threads }: Settings): TrailOptions {
  return { families, unthreaded, threads };
}

/** Only these reach the archive, so a cached one can depend on nothing else. */
function archiveSettings(settings: Settings, context: ContextLevel): ArchiveSettings {
  const { paths, exclude, records, root, hide, keep, edits, mask, unmask, since, until, sourceUrl, projects, links } =
    settings;
  return {
    paths,
    exclude,
    records,
    root,
    context,
    hide,
    keep,
    edits,
    mask,
    unmask,
    since,
    until,
    sourceUrl,
    projects,
    links,
  };
}
