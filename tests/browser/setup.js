import { findChromium } from '../support/chromium.js';
import { buildSite } from '../support/cli.js';
import { sampleFolder } from '../support/files.js';
import makeScratch from '../support/scratch.js';
import { serveFolder } from '../support/static-server.js';

/** Builds the sample once and serves it under a sub-path, so that every test also proves that `--base` works. */
export default async function setup() {
  findChromium();
  const removeScratch = makeScratch();
  const { dist } = await buildSite({}, [
    sampleFolder,
    '--context',
    'full',
    '--base',
    'a/b',
    '--site',
    'https://example.org',
  ]);
  const server = await serveFolder(dist, '/a/b/');
  process.env.SAMPLE_URL = server.url;
  return () => {
    server.close();
    removeScratch();
  };
}
