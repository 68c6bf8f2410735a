import { buildArchive } from './archive/build.js';
import type { Archive, ContextLevel } from './archive/types.js';
import type { Settings } from './config/settings.js';
import { readSources } from './sources/read.js';
import type { Sources } from './sources/types.js';
import { timed } from './timing.js';
import { buildTrail } from './trail/build.js';
import type { Trail } from './trail/types.js';

export interface Loaded {
  settings: Settings;
  archive: Archive;
  trail: Trail;
}

/** From files to a trail. The command line, the integration and the library all come through here. */
export async function load(settings: Settings, context: ContextLevel): Promise<Loaded> {
  return loadFrom(await timed('read', () => readSources(settings)), settings, context);
}

export async function loadFrom(sources: Sources, settings: Settings, context: ContextLevel): Promise<Loaded> {
  const archive = await timed('select and mask', () => buildArchive(sources, { ...settings, context }));
  const trail = await timed('link', () => buildTrail(archive.savepoints, settings));
  return { settings, archive, trail };
}
