import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sirv from 'sirv';
import type { Changes } from './changes.js';
import { isLoopback } from './listen.js';
import type { LiveSite } from './live-site.js';
import { sendSearchFile } from './search-files.js';

interface Parts {
  /** Astro's output for pages that are rendered on demand. */
  bundle: string;
  live: LiveSite;
  changes: Changes;
  onLoopback: boolean;
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<unknown>;

/** Answers with the site's pages, assets and search index, and with nothing else on the disk. */
export async function createHandler({ bundle, live, changes, onLoopback }: Parts): Promise<Handler> {
  const entry: { render(request: Request): Promise<Response> } = await import(
    pathToFileURL(join(bundle, 'server', 'entry.mjs')).href
  );
  const sendAsset = sirv(join(bundle, 'client'), { immutable: true, maxAge: 31_536_000 });
  const { root } = live.current();

  return async (request, response) => {
    // A web page can point its own domain at 127.0.0.1 and so read a server there, unless the name is checked.
    if (onLoopback && !isLoopback((request.headers.host ?? '').replace(/:\d+$/, ''))) {
      return response.writeHead(403).end('This preview answers only to localhost.');
    }
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return response.writeHead(405, { Allow: 'GET, HEAD' }).end();

    const url = new URL(`http://localhost/${request.url?.replace(/^\//, '')}`);
    if (!url.pathname.startsWith(root)) {
      const isHome = url.pathname === '/' || `${url.pathname}/` === root;
      return response.writeHead(isHome ? 302 : 404, isHome ? { Location: root } : {}).end(`The site is at ${root}`);
    }
    const path = url.pathname.slice(root.length);
    if (path === '_changes') return changes.subscribe(response);
    if (path.startsWith('_astro/')) return sendAsset(Object.assign(request, { url: `/${path}` }), response);
    if (await sendSearchFile(live, path, response)) return;

    // Astro's own endpoints, such as the one for images, start with an underscore and are no part of the site.
    const page = await entry.render(new Request(path.startsWith('_') ? new URL(`${root}404`, url) : url));
    response.writeHead(page.status, { ...Object.fromEntries(page.headers), 'Cache-Control': 'no-store' });
    return response.end(Buffer.from(await page.arrayBuffer()));
  };
}
