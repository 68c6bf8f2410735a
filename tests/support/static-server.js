import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

/** Serves built files as a static host would, under `base`, with the site's own 404 page. */
export async function serveFolder(folder, base = '/') {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    // These are named by their content. Fetching them afresh would double the cost of every page that a test opens.
    if (request.url.startsWith('/_astro/')) response.setHeader('Cache-Control', 'max-age=3600, immutable');
    return files(request, response, () =>
      response.writeHead(404, { 'Content-Type': 'text/html' }).end(readFileSync(join(folder, '404.html'))),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}
