import { followSite, type Preview, type SiteListener } from '../build/live-site.js';
import { rootOf, type Settings } from '../config/settings.js';
import type { Site } from '../site/site.js';
import { Changes } from './changes.js';
import { createHandler } from './handler.js';
import { isLoopback, listen } from './listen.js';

/** Resolves to the site's address once it answers. */
export async function startServer(
  readSettings: () => Settings,
  { host, port }: { host: string; port: number },
  listener: SiteListener,
): Promise<string> {
  const { server, origin } = await listen(host, port);
  const onLoopback = isLoopback(host);
  const preview: Preview = {
    readSettings,
    // Beyond loopback others can read the pages, and that is publishing.
    defaultContext: onLoopback ? 'excerpt' : 'none',
    hostingFor: ({ base, mount, site }) => ({ root: rootOf(base, mount), slash: '/', origin: site, mode: 'serve' }),
  };

  const changes = new Changes();
  const onSite = (site: Site) => {
    changes.publish(site.version);
    listener.onSite(site);
  };
  const live = followSite(preview, { ...listener, onSite });
  const handler = createHandler({ live, changes, onLoopback });

  server.on('request', async (request, response) => {
    try {
      await (await handler)(request, response);
    } catch (error) {
      listener.onError(error as Error);
      response.statusCode = 500;
      response.end('This page could not be made. The terminal says why.');
    }
  });
  await handler;
  return `${origin}${(await live).current().root}`;
}
