import type { HookParameters } from 'astro';
import type { Settings } from '../config/settings.js';
import type { Route } from '../site/routes.js';
import { vitePlugins } from './vite-plugins.js';

/** Gives Astro our pages, for our own bundle or for a host's site. */
export function addRoutes(
  { injectRoute, updateConfig }: HookParameters<'astro:config:setup'>,
  routes: Route[],
  { mount, customCss }: Pick<Settings, 'mount' | 'customCss'>,
  prerender: boolean,
): void {
  for (const { pattern, file } of routes) {
    const entrypoint = new URL(`../site/${file}`, import.meta.url);
    injectRoute({ pattern: `${mount}${pattern}`.replace(/(.)\/$/, '$1'), entrypoint, prerender });
  }
  updateConfig({ vite: { plugins: vitePlugins(customCss) } });
}
