import type { AstroConfig } from 'astro';
import { rootOf, type Settings } from '../../src/config/settings.js';
import type { Hosting } from '../../src/site/site.js';

/** The host's own `base`, `site` and `trailingSlash` decide the URLs. */
export function hostingOf(config: AstroConfig, settings: Settings, mode: Hosting['mode']): Hosting {
  const { trailingSlash, build, site, base } = config;
  const endsInSlash = trailingSlash === 'always' || (trailingSlash === 'ignore' && build.format === 'directory');
  return {
    root: rootOf(base, settings.mount),
    slash: endsInSlash ? '/' : '',
    origin: site ? new URL(site).origin : settings.site,
    mode,
  };
}
