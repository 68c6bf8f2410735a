import { appendFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { startServing } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/files.js';

const cwd = folderWith({
  'content/a.md': tag('One.', { id: 'first' }),
  'content/b.jsonl': claudeLog(['Nearby talk.', tag('Two.')]),
  'content/private.txt': 'Not for serving.',
});
const patiently = { timeout: 60_000 };
let server;
beforeAll(async () => {
  server = await startServing(['--base', 'preview'], { cwd });
});
afterAll(() => server.stop());

const textAt = async (path) => (await fetch(`${server.url}${path}`)).text();

/** Sends the path and host as given, which `fetch` would tidy. */
function statusOf(path, headers) {
  return new Promise((resolve, reject) => {
    const { hostname, port } = new URL(server.url);
    request({ hostname, port, path, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test('listens on loopback, shows excerpts, and says that a build would not', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/preview\/$/);
  const { savepoints } = JSON.parse(await textAt('savepoints.json'));
  const page = await textAt(`savepoints/${savepoints.find(({ headline }) => headline === 'Two.').id}/`);
  expect(page).toContain('Nearby talk.');
  expect(page).toContain('A build would not');
});

test.each([
  '',
  'projects/',
  'projects/garden/',
  'projects/garden/resume.md',
  'timeline/2026-03/',
  'savepoints/first/',
  'trail/',
  'search/',
  'saved/',
  'audit/',
  'llms.txt',
  'pagefind/pagefind.js',
])('serves /%s', async (path) => {
  expect(await statusOf(`/preview/${path}`)).toBe(200);
});

test.each([
  '/preview/content/private.txt',
  '/preview/_astro/../../server/entry.mjs',
  '/preview/_astro/%2e%2e%2f%2e%2e%2fserver/entry.mjs',
  '/preview/_image?href=/x',
  '/preview/savepoints/none/',
  '/preview/timeline/2026-03/9/',
  '/preview/feed.xml',
  '/elsewhere',
])('has nothing at %s', async (path) => {
  expect(await statusOf(path)).toBe(404);
});

test('a missing page is the 404 page, and a foreign host name is refused', async () => {
  expect(await textAt('savepoints/none/')).toContain('Page not found');
  expect(await statusOf('/preview/', { Host: 'example.org' })).toBe(403);
});

test('follows a change, and keeps the last good site through a bad one', async () => {
  appendFileSync(join(cwd, 'content/a.md'), `\n${tag('Three.')}`);
  await expect.poll(() => textAt(''), patiently).toContain('Three.');

  writeFiles(cwd, { 'content/collected.jsonl': '{"savepointTrail":"collected","version":99}\n' });
  await expect.poll(() => server.output.stderr, patiently).toContain('The last good site is still served.');
  expect(await textAt('')).toContain('Three.');

  rmSync(join(cwd, 'content/collected.jsonl'));
  writeFiles(cwd, { 'content/new/c.md': tag('Four.') });
  await expect.poll(() => textAt(''), patiently).toContain('Four.');
});

test('follows the configuration, and keeps the last good site through a broken one', async () => {
  writeFiles(cwd, { 'more/d.md': tag('Five.') });
  writeFiles(cwd, {
    'savepoint-trail.config.json': { title: 'Renamed', sources: ['content', 'more'], hide: ['first'] },
  });
  await expect.poll(() => textAt(''), patiently).toContain('Renamed');
  expect(await textAt('')).toContain('Five.');
  expect(await statusOf('/preview/savepoints/first/')).toBe(404);

  writeFiles(cwd, { 'savepoint-trail.config.json': '{"hide": ' });
  await expect.poll(() => server.output.stderr, patiently).toContain('this is not valid JSON');
  expect(await statusOf('/preview/savepoints/first/')).toBe(404);
});
