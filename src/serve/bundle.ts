import type { AstroIntegration } from 'astro';
import { runAstro } from '../build/astro.js';
import { addPages, hostingOf } from '../build/pages.js';
import type { Settings } from '../config/settings.js';

/**
 * Bundles the pages to be rendered on demand, so that nothing is built again when a source changes.
 * Resolves to Astro's output folder.
 */
export function bundlePages(settings: Settings): Promise<string> {
  const name = 'savepoint-trail';
  const adapter: AstroIntegration = {
    name,
    hooks: {
      'astro:config:setup': (setup) => addPages(setup, settings, hostingOf(setup.config, settings, 'serve')),
      'astro:config:done': ({ setAdapter }) =>
        setAdapter({
          name,
          entrypointResolution: 'auto',
          serverEntrypoint: new URL('./render-entry.js', import.meta.url),
          supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' },
        }),
    },
  };
  return runAstro(settings, adapter, 'server');
}
