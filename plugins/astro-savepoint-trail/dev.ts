import type { HookParameters } from 'astro';
import { followSite, type LiveSite, type Preview } from '../../src/build/live-site.js';
import { sendFromMemory } from '../../src/build/send-from-memory.js';
import type { Settings } from '../../src/config/settings.js';
import { warningLines } from '../../src/reports/findings.js';
import type { Hosting } from '../../src/site/site.js';

/** Under `astro dev`, follows the sources and serves the search index from memory. */
export async function followInDev(
  { server, logger }: HookParameters<'astro:server:setup'>,
  readSettings: () => Settings,
  hosting: Hosting,
): Promise<LiveSite> {
  const { mount } = readSettings();
  const preview: Preview = { readSettings, hostingFor: () => hosting, defaultContext: 'none' };
  const live = await followSite(preview, {
    onSite({ archive }) {
      for (const line of warningLines(archive.findings)) logger.warn(line);
      // The pages keep their site, and Astro their paths, until their modules are reloaded.
      for (const environment of Object.values(server.environments)) {
        environment.moduleGraph.invalidateAll();
        environment.hot.send({ type: 'full-reload' });
      }
    },
    onError: (error) => logger.error(`${error.message} The last good trail is still shown.`),
  });
  server.httpServer?.once('close', live.close);
  server.middlewares.use((request, response, next) => {
    const path = new URL(request.url ?? '/', 'http://localhost').pathname;
    // Astro's own middleware may or may not have taken the base off by now.
    const root = [hosting.root, mount].find((prefix) => path.startsWith(prefix));
    if (!root) return next();
    sendFromMemory(live, path.slice(root.length), response).then((sent) => sent || next(), next);
  });
  return live;
}
