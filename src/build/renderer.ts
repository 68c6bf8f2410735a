import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../common/paths.js';
import type { Route } from '../site/routes.js';

/** What bundle.ts leaves. */
export const BUNDLE = join(packageRoot, 'lib', 'pages');
/** Scripts, styles and fonts, which are the same for every site. */
export const ASSETS = join(BUNDLE, 'client');

export interface Page {
  status: number;
  type: string;
  text: string;
}

export interface Renderer {
  /** @param path Below the site's root, as it stands in a URL, with any query. */
  render(root: string, path: string): Promise<Page>;
  /** The path of each page of a route, with no escapes. */
  pathsOf(route: Route): Promise<string[]>;
}

/** Renders the current site's pages with Astro. */
export async function loadRenderer(): Promise<Renderer> {
  const { base, render, paramsOf }: typeof import('./render-entry.js') = await import(
    pathToFileURL(join(BUNDLE, 'server', 'entry.mjs')).href
  );
  return {
    async render(root, path) {
      const response = await render(new Request(`http://localhost${base}${path}`));
      const text = (await response.text()).replaceAll(base, () => root);
      return { status: response.status, type: response.headers.get('Content-Type') ?? 'text/plain', text };
    },
    async pathsOf({ pattern, file }) {
      return (await paramsOf(file)).map((params) =>
        pattern.replace(/\[(?:\.{3})?(\w+)\]/g, (_, name) => String(params[name] ?? '')).replace(/\/$/, ''),
      );
    },
  };
}
