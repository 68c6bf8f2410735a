import type { AstroConfig, HookParameters } from 'astro';
import { rootOf, type Settings } from '../config/settings.js';
import { ROUTES } from '../site/routes.js';
import type { Hosting } from '../site/site.js';
import { vitePlugins } from './vite-plugins.js';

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

export function addPages(
  { injectRoute, updateConfig }: HookParameters<'astro:config:setup'>,
  { mount, customCss }: Settings,
  { origin, mode }: Hosting,
): void {
  for (const { pattern, file, only } of ROUTES) {
    if ((only === 'site' && !origin) || (only === 'root' && mount !== '/')) continue;
    const entrypoint = new URL(`../site/${file}`, import.meta.url);
    injectRoute({ pattern: `${mount}${pattern}`.replace(/(.)\/$/, '$1'), entrypoint, prerender: mode !== 'serve' });
  }
  updateConfig({ vite: { plugins: vitePlugins(customCss) } });
}
