// What this machine last published of a trail.
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { attempt } from '../../common/errors.js';
import { contentOf, replaceFile } from '../../common/writing.js';
import { parseStored, storedText } from '../../store/format.js';
import { createStore, storesOf } from '../../store/location.js';
import type { Snapshot } from '../snapshot.js';

const FILE = 'last-site.json';

const lastSiteSchema = z.object({
  total: z.int(),
  /** The files that gave it a savepoint. */
  files: z.array(z.string()),
  /** Every project that has gone out so far. */
  projects: z.array(z.string()),
});

export function lastSiteOf(root: string): z.infer<typeof lastSiteSchema> | undefined {
  const paths = storesOf(root).map((store) => join(store, FILE));
  return paths.map((path) => lastSiteSchema.safeParse(parseStored(String(contentOf(path)), path)).data).find(Boolean);
}

export function filesOf({ trail }: Snapshot): string[] {
  return [
    ...new Set(trail.savepoints.flatMap(({ sources }) => sources.flatMap(({ path }) => (path ? resolve(path) : [])))),
  ];
}

/** Gives the projects that go out for the first time. */
export function recordSite(snapshot: Snapshot): string[] {
  const { trail, settings } = snapshot;
  const known = lastSiteOf(settings.root)?.projects ?? [];
  const fresh = [...trail.projects.values()].map(({ label }) => label).filter((label) => !known.includes(label));
  const site = { total: trail.savepoints.length, files: filesOf(snapshot), projects: [...known, ...fresh] };
  attempt(() => replaceFile(join(createStore(settings.root), FILE), storedText(site)));
  return fresh;
}
