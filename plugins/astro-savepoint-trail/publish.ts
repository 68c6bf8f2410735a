import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeManifest } from '../../src/output/manifest.js';
import type { Loaded } from '../../src/pipeline.js';
import { buildSearchIndex, SEARCH_FOLDER } from '../../src/search/index-files.js';
import { setCurrentSite } from '../../src/site/current.js';
import { createSite, type Hosting, type Site } from '../../src/site/site.js';
import { timed } from '../../src/timing.js';

export interface Publishing {
  /** Writes the index beside the pages. `notes` are what the user should be told. */
  finish(outDir: URL): Promise<{ site: Site; notes: string[] }>;
}

/** Hands the site to the pages, and indexes it while Astro writes them. */
export function startPublishing(loading: Promise<Loaded>, hosting: Hosting): Publishing {
  const site = loading.then((loaded) => createSite(loaded, hosting));
  const indexing = site.then((loaded) => timed('index', () => buildSearchIndex(loaded)));
  // A failure is reported by whoever awaits these later, not as an unhandled rejection now.
  indexing.catch(() => {});
  setCurrentSite(site);

  return {
    async finish(outDir) {
      const folder = join(fileURLToPath(outDir), (await site).settings.mount);
      const { files, notes } = await indexing;
      for (const [name, content] of files) {
        const path = join(folder, SEARCH_FOLDER, name);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, content);
      }
      writeManifest(folder);
      return { site: await site, notes };
    },
  };
}
