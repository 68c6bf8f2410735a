import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeManifest } from '../../src/build/manifest.js';
import { SEARCH_FOLDER } from '../../src/search/index-format.js';
import { setCurrentSite } from '../../src/site/current.js';
import { createSite, type Hosting, type Site } from '../../src/site/site.js';
import type { Background } from './background.js';

export interface Publishing {
  /** Writes the index beside the pages. `notes` are what the user should be told. */
  finish(outDir: URL): Promise<{ site: Site; notes: string[] }>;
}

/** Hands the site to the pages. */
export function startPublishing({ loading, indexing }: Background, hosting: Hosting): Publishing {
  const site = loading.then((loaded) => createSite(loaded, hosting));
  // The pages report a failure when they ask for the site.
  site.catch(() => {});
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
