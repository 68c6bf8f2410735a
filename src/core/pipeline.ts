import type { Archive, ArchiveSettings, ContextLevel } from '../archive/types.js';
import { makeFromSources } from '../chats/read.js';
import type { Sources } from '../chats/types.js';
import { userFolder } from '../common/paths.js';
import { timed } from '../common/timing.js';
import type { Settings } from '../config/settings.js';
import { buildTrail } from '../trail/build.js';
import type { Trail } from '../trail/types.js';

export interface Loaded {
  settings: Settings;
  archive: Archive;
  trail: Trail;
}

/** From files to a trail. The command line, the integration and the library all come through here. */
export async function load(settings: Settings, context: ContextLevel): Promise<Loaded> {
  return withTrail(await loadArchive(settings, context), settings);
}

export async function loadArchive(settings: Settings, context: ContextLevel): Promise<Archive> {
  const choices = archiveSettings(settings, context);
  // The archive's paths are as seen from the working folder, so that is part of the recipe.
  const plain = await makeFromSources(settings, [choices, userFolder()], async (sources) => {
    const archive = await archiveOf(sources, choices);
    return { ...archive, conversations: [...archive.conversations], excerpts: [...archive.excerpts] };
  });
  return { ...plain, conversations: new Map(plain.conversations), excerpts: new Map(plain.excerpts) };
}

/** For a caller that follows the sources itself. */
export async function loadFrom(sources: Sources, settings: Settings, context: ContextLevel): Promise<Loaded> {
  return withTrail(await archiveOf(sources, archiveSettings(settings, context)), settings);
}

/** Only these reach the archive, so a cached one can depend on nothing else. */
function archiveSettings(settings: Settings, context: ContextLevel): ArchiveSettings {
  const { root, hide, mask, since, until, sourceUrl, projects, links } = settings;
  return { root, context, hide, mask, since, until, sourceUrl, projects, links };
}

function archiveOf(sources: Sources, settings: ArchiveSettings): Promise<Archive> {
  return timed('select and mask', async () => {
    // A cached archive needs neither the grammar nor the masking rules, which are slow to load.
    const { buildArchive } = await import('../archive/build.js');
    return buildArchive(sources, settings);
  });
}

export async function withTrail(archive: Archive, settings: Settings): Promise<Loaded> {
  return { settings, archive, trail: await timed('link', () => buildTrail(archive.savepoints, settings)) };
}
