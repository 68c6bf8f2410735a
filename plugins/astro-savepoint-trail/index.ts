import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { type Background, startInBackground } from '../../src/build/background.js';
import { writeManifest } from '../../src/build/manifest.js';
import { addRoutes } from '../../src/build/pages.js';
import { supplyPages, writeSearchIndex } from '../../src/build/publish.js';
import type { Options } from '../../src/config/schema.js';
import { resolveSettings, type Settings } from '../../src/config/settings.js';
import { summariseSite } from '../../src/core/summary.js';
import { warningLines } from '../../src/reports/findings.js';
import { routesOf } from '../../src/site/routes.js';
import type { Hosting } from '../../src/site/site.js';
import { followInDev } from './dev.js';
import { hostingOf } from './hosting.js';

export type { Options };

/** Adds a decision trail to an Astro site. It takes the same object as savepoint-trail.config.json. */
export default function trail(options: Options = {}): AstroIntegration {
  let readSettings: () => Settings;
  let settings: Settings;
  let hosting: Hosting;
  let background: Background;
  let stopFollowing: (() => void) | undefined;

  return {
    name: 'savepoint-trail',
    hooks: {
      'astro:config:setup'(setup) {
        readSettings = () => resolveSettings(options, fileURLToPath(setup.config.root));
        settings = readSettings();
        hosting = hostingOf(setup.config, settings, setup.command === 'dev' ? 'astro-dev' : 'build');
        addRoutes(setup, routesOf(hosting, settings.mount), settings, true);
        if (setup.command !== 'build') return;
        background = startInBackground(settings, hosting.slash);
        supplyPages(background, hosting);
      },
      async 'astro:server:setup'(setup) {
        // A build starts a server of its own for a moment, and a change of configuration starts a new one.
        stopFollowing?.();
        if (hosting.mode === 'astro-dev') stopFollowing = await followInDev(setup, readSettings, hosting);
      },
      'astro:server:done': () => stopFollowing?.(),
      async 'astro:build:done'({ dir, logger }) {
        const folder = join(fileURLToPath(dir), settings.mount);
        await writeSearchIndex(background, folder);
        writeManifest(folder);
        const [snapshot, { notes }] = await Promise.all([background.snapshot, background.searchIndex]);
        for (const line of warningLines(snapshot.archive.findings)) logger.warn(line);
        for (const line of [...summariseSite(snapshot, 'Published'), ...notes]) logger.info(line);
      },
    },
  };
}
