import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { timed } from '../common/timing.js';
import { rootOf, type Settings } from '../config/settings.js';
import type { Snapshot } from '../core/snapshot.js';
import { createShell, type Hosting } from '../site/site.js';
import { startInBackground } from './background.js';
import { bundleCustomCss } from './custom-css.js';
import { fileSizesIn, hostLimitWarnings } from './host-limits.js';
import { lastBuildIn } from './last-build.js';
import { writeManifest } from './manifest.js';
import { checkOutputFolder, replaceFolder } from './output-folder.js';
import { checkPublicDir, copyPublicFiles } from './public-files.js';
import { ASSETS, loadRenderer } from './renderer.js';

/** The review page's script and stylesheet, which only `serve` has a use for. */
const REVIEW_ASSET = /^review/i;

/** Either may throw to stop the build, which leaves the last site as it was. */
export interface BuildChecks {
  /** Called when the sources are read, before any page is made. */
  onSnapshot(snapshot: Snapshot): Promise<void>;
  onHostLimits(warnings: string[]): void;
}

/** Writes the trail as a whole site into `out`. `notes` are what the user should be told. */
export async function buildSite(
  settings: Settings,
  out: string,
  { onSnapshot, onHostLimits }: BuildChecks,
): Promise<{ snapshot: Snapshot; notes: string[] }> {
  checkOutputFolder(out, settings.paths);
  checkPublicDir(settings, out);
  const background = startInBackground(settings);

  // These load the site's code, which can wait until the sources are being read.
  const { supplyPages, writeOutput, writeSearchIndex } = await import('./publish.js');
  const { writePages } = await import('./write-pages.js');
  const root = rootOf(settings.base, settings.mount);
  const [renderer, styles] = await Promise.all([loadRenderer(), bundleCustomCss(settings.customCss)]);
  const stylesheets = styles.stylesheets.map((path) => `${root}${path}`);
  const hosting: Hosting = { root, slash: '/', origin: settings.site, mode: 'build', stylesheets };
  supplyPages(background, hosting);
  const snapshot = await background.snapshot;
  await onSnapshot(snapshot);
  const lastBuild = settings.cache ? lastBuildIn(out, createShell(snapshot, hosting)) : undefined;

  await replaceFolder(out, async (draft) => {
    cpSync(ASSETS, draft, { recursive: true, filter: (path) => !REVIEW_ASSET.test(basename(path)) });
    for (const [path, content] of styles.files) writeOutput(join(draft, path), content);
    await timed('pages', () => writePages(renderer, hosting, draft, lastBuild));
    await writeSearchIndex(background, draft);
    if (settings.publicDir) copyPublicFiles(settings.publicDir, draft);
    writeManifest(draft);
    onHostLimits(hostLimitWarnings(fileSizesIn(draft)));
    // The folder may have gained files while the site was being built.
    checkOutputFolder(out, settings.paths);
  });
  return { snapshot, notes: (await background.searchIndex).notes };
}
