import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import type { Options } from '../../src/config/schema.js';
import { resolveSettings } from '../../src/config/settings.js';
import { load } from '../../src/pipeline.js';
import { warningLines } from '../../src/report.js';
import { summariseSite } from '../../src/summary.js';
import { devHooks } from './dev.js';
import { addPages, hostingOf } from './pages.js';
import { startPublishing } from './publish.js';

export type { Options };

/** Adds a decision trail to an Astro site. It takes the same object as savepoint-trail.config.json. */
export default function trail(options: Options = {}): AstroIntegration {
  const hooks: AstroIntegration['hooks'] = {
    'astro:config:setup'(setup) {
      const { command, config, logger } = setup;
      const settings = resolveSettings(options, fileURLToPath(config.root));
      const hosting = hostingOf(config, settings, command === 'dev' ? 'astro-dev' : 'build');
      addPages(setup, settings, hosting);

      if (command === 'dev') Object.assign(hooks, devHooks(settings, hosting));
      if (command !== 'build') return;
      const loading = load(settings, settings.context ?? 'none');
      const publishing = startPublishing(loading, hosting);
      hooks['astro:build:done'] = async ({ dir }) => {
        const notes = await publishing.finish(dir);
        const loaded = await loading;
        for (const line of warningLines(loaded.archive.findings)) logger.warn(line);
        for (const line of [...summariseSite(loaded, 'Published'), ...notes]) logger.info(line);
      };
    },
  };
  return { name: 'savepoint-trail', hooks };
}
