// The integration as the command line uses it: the trail is the whole site, and the command does the reporting.
import type { AstroIntegration } from 'astro';
import type { Settings } from '../../src/config/settings.js';
import type { Background } from './background.js';
import { addPages, hostingOf } from './pages.js';
import { type Publishing, startPublishing } from './publish.js';

const name = 'savepoint-trail';

export function staticSite(
  settings: Settings,
  background: Background,
  onNotes: (notes: string[]) => void,
): AstroIntegration {
  let publishing: Publishing;
  return {
    name,
    hooks: {
      'astro:config:setup'(setup) {
        const hosting = hostingOf(setup.config, settings, 'build');
        addPages(setup, settings, hosting);
        publishing = startPublishing(background, hosting);
      },
      'astro:build:done': async ({ dir }) => onNotes((await publishing.finish(dir)).notes),
    },
  };
}

/** Bundles the same pages to be rendered on demand, so that `serve` need not build again when a file changes. */
export function onDemandSite(settings: Settings): AstroIntegration {
  return {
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
}
