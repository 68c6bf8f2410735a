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
  /** Each page's path, with no escapes, and its view if it has one. */
  pagesOf(route: Route): Promise<{ path: string; view: (() => Promise<unknown>) | undefined }[]>;
}

/** Renders the current site's pages with Astro. */
export async function loadRenderer(): Promise<Renderer> {
  const { base, render, pagesOf }: typeof import('./render-entry.js') = await import(
    pathToFileURL(join(BUNDLE, 'server', 'entry.mjs')).href
  );
  return {
    async render(root, path) {
      const response = await render(new Request(`http://localhost${base}${path}`));
      const text = (await response.text()).replaceAll(base, () => root);
      return { status: response.status, type: response.headers.get('Content-Type') ?? 'text/plain', text };
    },
    async pagesOf({ pattern, file }) {
      return (await pagesOf(file)).map(({ params, view }) => ({
        path: pattern.replace(/\[(?:\.{3})?(\w+)\]/g, (_, name) => String(params[name] ?? '')).replace(/\/$/, ''),
        view,
      }));
    },
  };
}
