import type { AstroIntegration } from 'astro';
import { timed } from '../common/timing.js';
import type { Settings } from '../config/settings.js';
import type { Snapshot } from '../core/snapshot.js';
import { runAstro } from './astro.js';
import { type Background, startInBackground } from './background.js';
import { fileSizesIn, hostLimitWarnings } from './host-limits.js';
import { checkOutputFolder, replaceFolder } from './output-folder.js';

/** Either may throw to stop the build, which leaves the last site as it was. */
export interface BuildChecks {
  /** Called when the sources are read, while the pages are still being made. */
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
  const background = startInBackground(settings);
  const [site] = await Promise.all([
    timed('pages', async () => runAstro(settings, await staticSite(settings, background), 'static')),
    background.snapshot.then(onSnapshot),
  ]);

  onHostLimits(hostLimitWarnings(fileSizesIn(site)));
  // The folder may have gained files while the site was being built.
  checkOutputFolder(out, settings.paths);
  await timed('move', () => replaceFolder(out, site));
  return { snapshot: await background.snapshot, notes: (await background.searchIndex).notes };
}

async function staticSite(settings: Settings, background: Background): Promise<AstroIntegration> {
  // These load the site's code, which can wait until the sources are being read.
  const { addPages, hostingOf } = await import('./pages.js');
  const { finishSite, supplyPages } = await import('./publish.js');
  return {
    name: 'savepoint-trail',
    hooks: {
      'astro:config:setup'(setup) {
        const hosting = hostingOf(setup.config, settings, 'build');
        addPages(setup, settings, hosting);
        supplyPages(background, hosting);
      },
      'astro:build:done': ({ dir }) => finishSite(background, dir),
    },
  };
}
