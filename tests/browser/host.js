import { buildSite } from '../support/cli.js';
import { serveFolder } from '../support/static-server.js';

/** Builds a site and serves it under `base`. Close it when done. */
export async function hostSite(files, args = [], base = '/') {
  const built = await buildSite(files, args);
  return { ...built, ...(await serveFolder(built.dist, base)) };
}
