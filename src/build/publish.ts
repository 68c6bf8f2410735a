import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SEARCH_FOLDER } from '../search/index-format.js';
import { setCurrentSite } from '../site/current.js';
import { createSite, type Hosting } from '../site/site.js';
import type { Background } from './background.js';
import { writeManifest } from './manifest.js';

/** Leaves the site where the pages will look for it. */
export function supplyPages({ snapshot }: Background, hosting: Hosting): void {
  const site = snapshot.then((read) => createSite(read, hosting));
  // The pages report a failure when they ask for the site.
  site.catch(() => {});
  setCurrentSite(site);
}

/** Writes the search index and the manifest beside the finished pages. */
export async function finishSite({ snapshot, searchIndex }: Background, outDir: URL): Promise<void> {
  const folder = join(fileURLToPath(outDir), (await snapshot).settings.mount);
  for (const [name, content] of (await searchIndex).files) {
    const path = join(folder, SEARCH_FOLDER, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  writeManifest(folder);
}
