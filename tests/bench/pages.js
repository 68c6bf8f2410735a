// What a reader's browser has to fetch and do.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { readManifest } from '../../lib/src/build/manifest.js';
import { launchOptions } from '../support/chromium.js';
import { serveFolder } from '../support/static-server.js';

const KINDS = {
  timeline: /^(index\.html|timeline\/.*)$/,
  project: /^projects\/[^/]+\/(\d+\/)?index\.html$/,
  savepoint: /^savepoints\//,
};

/** Calls `task` with a way to open new pages on a built site. */
export async function inBrowser(dist, task) {
  const server = await serveFolder(dist);
  const browser = await chromium.launch(launchOptions());
  try {
    return await task(() => browser.newPage(), server.url);
  } finally {
    await browser.close();
    server.close();
  }
}

/** The heaviest page of each kind, in gzipped kilobytes of all the HTML, CSS and script that opening it fetches. */
export async function measureWeights(dist, newPage, url) {
  const weights = [];
  for (const [kind, pattern] of Object.entries(KINDS)) {
    const sizes = readManifest(dist)
      .filter((file) => pattern.test(file))
      .map((file) => ({ file, size: gzipSync(readFileSync(join(dist, file))).length }));
    const { file } = sizes.reduce((heaviest, next) => (next.size > heaviest.size ? next : heaviest));
    weights.push({ kind, ...(await weightOf(await newPage(), `${url}${file}`)) });
  }
  return weights;
}

export function sizeOfSite(dist) {
  const files = readManifest(dist);
  return {
    files: files.length,
    megabytes: files.reduce((sum, file) => sum + statSync(join(dist, file)).size, 0) / 1e6,
  };
}

async function weightOf(page, url) {
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(url, { waitUntil: 'networkidle' });
  const weight = { total: 0, script: 0 };
  for (const response of responses) {
    const type = response.request().resourceType();
    if (!['document', 'stylesheet', 'script'].includes(type)) continue;
    const kilobytes = gzipSync(await response.body()).length / 1000;
    weight.total += kilobytes;
    if (type === 'script') weight.script += kilobytes;
  }
  await page.close();
  return weight;
}
