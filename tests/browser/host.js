import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { buildSite } from '../support/cli.js';

/** Builds a site and serves it as a static host would, under `base`, with its own 404 page. Close it when done. */
export async function hostSite(files, args = [], base = '/') {
  const built = await buildSite(files, args);
  const send = sirv(built.dist, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    // These are named by their content. Fetching them afresh would double the cost of every page that a test opens.
    if (request.url.startsWith('/_astro/')) response.setHeader('Cache-Control', 'max-age=3600, immutable');
    return send(request, response, () =>
      response.writeHead(404, { 'Content-Type': 'text/html' }).end(readFileSync(join(built.dist, '404.html'))),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}${base}`;
  return { ...built, url, close: () => server.close().closeAllConnections() };
}
