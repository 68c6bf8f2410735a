import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv from 'sirv';
import type { LiveSite } from '../build/live-site.js';
import { ASSETS, loadRenderer } from '../build/renderer.js';
import { sendFromMemory } from '../build/send-from-memory.js';
import type { ReviewSession } from '../core/review/session.js';
import { ROUTES, routesOf } from '../site/routes.js';
import type { Site } from '../site/site.js';
import type { Changes } from './changes.js';
import { isLoopback } from './listen.js';
import { receiveChange } from './review-writes.js';

interface Parts {
  live: Promise<LiveSite>;
  changes: Changes;
  onLoopback: boolean;
  session: ReviewSession | undefined;
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<unknown>;

/** Answers with the site's pages, assets and search index, and with nothing else on the disk. */
export async function createHandler({ changes, onLoopback, session, ...parts }: Parts): Promise<Handler> {
  const [live, { render }] = await Promise.all([parts.live, loadRenderer()]);
  const sendAsset = sirv(ASSETS, { immutable: true, maxAge: 31_536_000 });

  return async (request, response) => {
    // A web page can point its own domain at 127.0.0.1 and so read a server there, unless the name is checked.
    if (onLoopback && !isLoopback((request.headers.host ?? '').replace(/:\d+$/, ''))) {
      return response.writeHead(403).end('This preview answers only to localhost.');
    }
    const site = live.current();
    const { root, urls } = site;
    if (session && request.method === 'POST' && request.url === `${urls.review}changes`) {
      return receiveChange(request, response, session, live);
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
    if (await sendFromMemory(live, path, response)) return;
    const below = Object.assign(request, { url: `/${path}` });
    if (path.startsWith('_astro/')) return sendAsset(below, response);

    const page = await render(root, `${pageFor(path, site)}${url.search}`);
    const sendPage = () => {
      // Another site could otherwise frame a page and trick the owner into pressing its buttons.
      if (session && page.text.includes(session.token))
        response.setHeader('Content-Security-Policy', "frame-ancestors 'none'");
      response.writeHead(page.status, { 'Content-Type': page.type, 'Cache-Control': 'no-store' }).end(page.text);
    };
    const { publicDir } = site.settings;
    return page.status === 404 && publicDir ? sirv(publicDir, { dev: true })(below, response, sendPage) : sendPage();
  };
}

function pageFor(path: string, site: Site): string {
  const [, id = ''] = /^savepoints\/([^/]+)\/?$/.exec(path) ?? [];
  if (site.review && site.trail.byId.has(id)) return `review/${path}`;
  // The bundle also holds Astro's own endpoints, which start with an underscore, and routes that this site lacks.
  const route = ROUTES.find(({ pattern }) => pattern === path.replace(/\/$/, ''));
  return path.startsWith('_') || (route && !routesOf(site).includes(route)) ? '404' : path;
}
