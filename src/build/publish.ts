import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SEARCH_FOLDER } from '../search/index-format.js';
import { setCurrentSite } from '../site/current.js';
import { createSite, type Hosting } from '../site/site.js';
import type { Background } from './background.js';

/** Leaves the site where the pages will look for it. */
export function supplyPages({ snapshot }: Background, hosting: Hosting): void {
  const site = snapshot.then((read) => createSite(read, hosting));
  // The pages report a failure when they ask for the site.
  site.catch(() => {});
  setCurrentSite(site);
}

export async function writeSearchIndex({ searchIndex }: Background, folder: string): Promise<void> {
  for (const [name, content] of (await searchIndex).files) writeOutput(join(folder, SEARCH_FOLDER, name), content);
}

export function writeOutput(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
