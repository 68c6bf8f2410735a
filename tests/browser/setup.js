import { findChromium } from '../support/chromium.js';
import { sampleFolder } from '../support/files.js';
import makeScratch from '../support/scratch.js';
import { hostSite } from './host.js';

/** Builds the sample once and serves it under a sub-path, so that every test also proves that `--base` works. */
export default async function setup() {
  findChromium();
  const removeScratch = makeScratch();
  const args = [sampleFolder, '--context', 'full', '--base', 'a/b', '--site', 'https://example.org'];
  const sample = await hostSite({}, args, '/a/b/');
  process.env.SAMPLE_URL = sample.url;
  return () => {
    sample.close();
    removeScratch();
  };
}
