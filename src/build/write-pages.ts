import { setImmediate } from 'node:timers/promises';
import { checksumOfData } from '../common/checksum.js';
import type { Snapshot } from '../core/snapshot.js';
import { isHtml, type Route, routesOf } from '../site/routes.js';
import { createShell, createSite, type Hosting } from '../site/site.js';
import type { Draft } from './draft.js';
import type { BuildRecord } from './last-build.js';
import { loadRenderer } from './renderer.js';

export async function writePages(
  snapshot: Snapshot,
  hosting: Hosting,
  draft: Draft,
  last: BuildRecord['pages'] | undefined,
): Promise<BuildRecord['pages']> {
  const shell = checksumOfData(createShell(snapshot, hosting));
  const written: BuildRecord['pages'] = new Map();
  for await (const { file, page } of everyPage(snapshot, hosting)) {
    const view = page.view();
    const shown = snapshot.settings.cache && page.showsOnlyItsView && checksumOfData([file, shell, view]);
    const before = shown && last?.get(shown);
    if (!before || !draft.keep(file, before)) draft.write(file, (await page.render(view)).body);
    if (shown) written.set(shown, draft.files.get(file)?.checksum ?? '');
  }
  return written;
}

/** Each page of a site, with its file's path there. */
export async function* everyPage(snapshot: Snapshot, hosting: Hosting) {
  const { pagesOf } = await loadRenderer();
  const site = createSite(snapshot, hosting);
  for (const route of routesOf(hosting)) {
    for (const page of await pagesOf(site, route)) {
      yield { file: fileOf(page.path, route), page };
      // Lets Ctrl+C and the worker's messages in.
      await setImmediate();
    }
  }
}

function fileOf(path: string, route: Route): string {
  if (!isHtml(route)) return path;
  if (path === '404') return '404.html';
  return path ? `${path}/index.html` : 'index.html';
}
