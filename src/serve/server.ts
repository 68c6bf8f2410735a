import { followSources, type Listener } from '../build/live-site.js';
import { rootOf, type Settings } from '../config/settings.js';
import type { Hosting, Site } from '../site/site.js';
import { Changes } from './changes.js';
import { createHandler } from './handler.js';
import { isLoopback, listen } from './listen.js';

/** Resolves to the site's address once it answers. */
export async function startServer(
  settings: Settings,
  { host, port }: { host: string; port: number },
  listener: Listener,
): Promise<string> {
  const { server, origin } = await listen(host, port);
  const onLoopback = isLoopback(host);
  // Beyond loopback others can read the pages, and that is publishing.
  const context = settings.context ?? (onLoopback ? 'excerpt' : 'none');
  const hosting: Hosting = {
    root: rootOf(settings.base, settings.mount),
    slash: '/',
    origin: settings.site,
    mode: 'serve',
  };

  const changes = new Changes();
  const onSite = (site: Site) => {
    changes.publish(site.version);
    listener.onSite(site);
  };
  const ready = followSources(settings, context, hosting, { ...listener, onSite }).then((live) =>
    createHandler({ live, changes, onLoopback }),
  );

  server.on('request', async (request, response) => {
    try {
      await (await ready)(request, response);
    } catch (error) {
      listener.onError(error as Error);
      response.statusCode = 500;
      response.end('This page could not be made. The terminal says why.');
    }
  });
  await ready;
  return `${origin}${hosting.root}`;
}
