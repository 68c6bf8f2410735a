import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { awaitedLater, startInBackground } from '../../src/build/background.js';
import type { LiveSite } from '../../src/build/live-site.js';
import { filesIn, MANIFEST, manifestOf } from '../../src/build/manifest.js';
import type { BuiltIndex } from '../../src/build/search-index.js';
import { TrailError } from '../../src/common/errors.js';
import type { Options } from '../../src/config/schema.js';
import { resolveSettings, type Settings } from '../../src/config/settings.js';
import { checkFitToPublish } from '../../src/core/publishing/guard.js';
import { lastSiteOf, recordSite } from '../../src/core/publishing/last-site.js';
import { obeysConfiguration } from '../../src/core/publishing/up-to-date.js';
import type { Snapshot } from '../../src/core/snapshot.js';
import { summariseSite } from '../../src/core/summary.js';
import { warningLines } from '../../src/reports/findings.js';
import { isHtml, patternInHost, routesOf } from '../../src/site/routes.js';
import type { Hosting } from '../../src/site/site.js';
import { followInDev } from './dev.js';
import { offerSite } from './handover.js';
import { hostingOf } from './hosting.js';
import { vitePlugins } from './vite-plugins.js';

export type { Options };

/** Adds a decision trail to an Astro site. It takes the same object as savepoint-trail.config.json. */
export default function trail(options: Options = {}): AstroIntegration {
  let readSettings: () => Settings;
  let settings: Settings;
  let hosting: Hosting;
  let reading: Promise<Snapshot>;
  let indexing: Promise<BuiltIndex>;
  let live: LiveSite | undefined;
  let stopOffering: (() => void) | undefined;

  return {
    name: 'savepoint-trail',
    hooks: {
      'astro:config:setup'({ config, command, injectRoute, updateConfig }) {
        // A change of the host's configuration runs this again.
        stopOffering?.();
        readSettings = () => resolveSettings(options, fileURLToPath(config.root));
        settings = readSettings();
        hosting = hostingOf(config, settings, command === 'dev' ? 'astro-dev' : 'build');
        for (const route of routesOf(hosting, settings.mount)) {
          const entrypoint = new URL(isHtml(route) ? './routes/page.astro' : './routes/data-file.js', import.meta.url);
          injectRoute({ pattern: patternInHost(route, settings.mount), entrypoint, prerender: true });
        }
        const channel = randomUUID();
        updateConfig({ vite: { plugins: vitePlugins(channel, settings.customCss) } });
        stopOffering = offerSite(channel, async () => live?.current() ?? reading, hosting);
        if (command !== 'build') return;
        const background = startInBackground(settings, { slash: hosting.slash, withMeaning: true });
        reading = awaitedLater(
          background.snapshot.then(async (snapshot) => {
            // The host's output folder is not ours to read, so the store says whether there is a last site.
            await checkFitToPublish(snapshot, Boolean(lastSiteOf(settings.root)?.total));
            return snapshot;
          }),
        );
        indexing = background.index();
      },
      // A trail that is not fit to publish stops the build before the host's last site is removed.
      async 'astro:build:start'() {
        await reading;
      },
      async 'astro:server:setup'(setup) {
        // A build also starts a server, for a moment.
        if (hosting.mode !== 'astro-dev') return;
        live?.close();
        live = await followInDev(setup, readSettings, hosting);
      },
      'astro:server:done': () => live?.close(),
      async 'astro:build:done'({ dir, logger }) {
        stopOffering?.();
        const folder = join(fileURLToPath(dir), settings.mount);
        const [snapshot, { files, notes }] = await Promise.all([reading, indexing]);
        if (!obeysConfiguration(snapshot, readSettings())) {
          rmSync(folder, { recursive: true, force: true });
          throw new TrailError(
            "The trail's configuration changed during the build, so its pages were removed.",
            'Build again.',
          );
        }
        for (const [file, bytes] of files) {
          mkdirSync(dirname(join(folder, file)), { recursive: true });
          writeFileSync(join(folder, file), bytes);
        }
        writeFileSync(join(folder, MANIFEST), manifestOf(filesIn(folder)));
        for (const line of warningLines(snapshot.archive.findings)) logger.warn(line);
        for (const line of [...summariseSite(snapshot, 'Published', recordSite(snapshot)), ...notes]) logger.info(line);
      },
    },
  };
}
