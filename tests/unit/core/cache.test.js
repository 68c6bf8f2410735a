import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { find, makeFromSources } from '../../../src/chats/read.js';
import { remember, tidyCache } from '../../../src/files/cache.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { chatgpt, claudeCode, line } from '../../support/logs.js';
import { fixture, headlinesOf, optionsFor, readFolder, settle, tag } from '../../support/sources.js';

const product = vi.hoisted(() => ({ version: '1.0.0' }));
vi.mock('../../../src/common/product-build.js', () => ({ productBuild: () => product.version }));

let cacheHome;
let folder;

beforeEach(async () => {
  cacheHome = folderWith();
  vi.stubEnv('XDG_CACHE_HOME', cacheHome);
  folder = folderWith({
    'a.md': tag('Alpha.'),
    'quiet.md': tag('Omega.').replace('<S', '<X'),
    'first.jsonl': claudeCode(line('u1 a1*')),
    'continued.jsonl': claudeCode(line('u2', 'a1', 5)),
    'x/chats/session.json': fixture('gemini-cli.json'),
  });
  await settle(folder);
  await readCached();
});

/** Reads with the cache, checks the result against a reading without it, and says whether it was made anew. */
async function readCached(options, recipe = 'as read') {
  await settle(folder);
  let isNew = false;
  const all = optionsFor(folder, { cache: true, ...options });
  const sources = await makeFromSources(await find(all), all, recipe, async (read) => {
    isNew = true;
    return read;
  });
  expect(sources).toStrictEqual(await readFolder(folder, options));
  return { sources, isNew };
}

function cacheFiles() {
  return readdirSync(cacheHome, { recursive: true })
    .map((name) => join(cacheHome, name))
    .filter((path) => statSync(path).isFile());
}

const cachedText = () =>
  cacheFiles()
    .map((path) => readFileSync(path, 'utf8'))
    .join('');

test('a result serves until a file changes', async () => {
  expect((await readCached()).isNew).toBe(false);
  writeFiles(folder, { 'b.md': tag('Beta.') });
  expect((await readCached()).isNew).toBe(true);
  expect((await readCached()).isNew).toBe(false);
  expect((await readCached({}, 'another recipe')).isNew).toBe(true);
});

test('what a large export gave is kept when another file changes, and goes with the export', async () => {
  const padding = { title: 'x'.repeat(4_200_000) };
  writeFiles(folder, { 'export.json': JSON.stringify([chatgpt(line('u7 a7*')), padding]) });
  await readCached();
  writeFiles(folder, { 'a.md': '' });
  expect(headlinesOf(await readFolder(folder, { cache: true }))).toContain('Decided at a7.');
  expect([cachedText().includes('Decided at a7.'), cachedText().includes('Alpha.')]).toEqual([true, false]);
  await readCached();
  rmSync(join(folder, 'export.json'));
  await readCached();
  expect(cachedText()).not.toContain('Decided at a7.');
});

test.each([
  ['a.md', tag('Gamma.')],
  ['quiet.md', tag('Gamma.')],
])('an edit of %s that keeps its size and time is seen', async (name, text) => {
  const path = join(folder, name);
  utimesSync(path, 1000, 1000);
  await readCached();
  writeFileSync(path, text);
  utimesSync(path, 1000, 1000);
  expect(headlinesOf((await readCached()).sources)).toContain('Gamma.');
});

test('after one new tag, the other files are not read again', async () => {
  const opened = async () => {
    const reports = [];
    await readFolder(folder, { cache: true, onProgress: (done) => reports.push(done) });
    return reports.length;
  };
  writeFiles(folder, { 'b.md': tag('Beta.') });
  await settle(folder);
  expect([await opened(), await opened()]).toEqual([1, 0]);
});

test('a log that comes to continue another is joined to it, though it has not changed', async () => {
  writeFiles(folder, { 'early.jsonl': claudeCode(line('u8 a8', null, 20)) });
  await readCached();
  writeFiles(folder, { 'late.jsonl': claudeCode(line('u9 a9*', 'a8', 30)) });
  const lengths = async () => (await readCached()).sources.conversations.map(({ messages }) => messages.length);
  expect(await lengths()).toContain(4);
  rmSync(join(folder, 'early.jsonl'));
  expect(await lengths()).not.toContain(4);
});

test('edits in quick succession are all seen', async () => {
  for (const headline of ['One 1.', 'Two 2.', 'Six 6.', 'Ten 0.']) {
    writeFiles(folder, { 'a.md': tag(headline) });
    const options = optionsFor(folder, { cache: true });
    expect(
      await makeFromSources(await find(options), options, 'headlines', async (read) => headlinesOf(read)),
    ).toContain(headline);
  }
});

test('renaming a file or its folder is seen', async () => {
  renameSync(join(folder, 'a.md'), join(folder, 'b.txt'));
  expect((await readCached()).isNew).toBe(true);
  renameSync(join(folder, 'x'), join(folder, 'y'));
  expect((await readCached()).isNew).toBe(true);
});

test('a deleted log leaves the result and the cache', async () => {
  rmSync(join(folder, 'first.jsonl'));
  expect(headlinesOf((await readCached()).sources)).not.toContain('Decided at a1.');
  expect(cachedText()).not.toContain('Decided at a1.');
});

test('a deleted log leaves the cache of other paths too', async () => {
  expect(cachedText()).toContain('Alpha.');
  rmSync(join(folder, 'a.md'));
  await readFolder(folderWith(), { cache: true });
  expect(cachedText()).not.toContain('Alpha.');
});

test('a change of options is seen', async () => {
  expect(headlinesOf((await readCached({ exclude: ['a.md'] })).sources)).not.toContain('Alpha.');
  expect(headlinesOf((await readCached()).sources)).toContain('Alpha.');
});

test('a change to a side file outside the paths is seen', async () => {
  const options = { paths: [join(folder, 'x/chats')] };
  await readCached(options);
  writeFiles(folder, { 'x/.project_root': '/srv/atlas' });
  expect((await readCached(options)).sources.conversations).toMatchObject([{ project: 'atlas' }]);
});

test('another version reads everything again', async () => {
  product.version = '1.0.1';
  expect((await readCached()).isNew).toBe(true);
});

test.each([
  ['emptied', () => ''],
  ['cut short', (text) => text.slice(0, -50)],
  ['changed in one word', (text) => text.replaceAll('Alpha.', 'Wrong.')],
])('a cache that is %s is not believed', async (_, damage) => {
  for (const path of cacheFiles()) writeFileSync(path, damage(readFileSync(path, 'latin1')), 'latin1');
  expect((await readCached()).isNew).toBe(true);
  expect((await readCached()).isNew).toBe(false);
});

test('two runs at once agree, and leave a good cache', async () => {
  writeFiles(folder, { 'b.md': tag('Beta.') });
  await settle(folder);
  const [one, two] = await Promise.all([1, 2].map(() => readCached()));
  expect(await readCached()).toEqual({ sources: one.sources, isNew: false });
  expect(two.sources).toEqual(one.sources);
});

test('a cache folder that cannot be written changes nothing', async () => {
  vi.stubEnv('XDG_CACHE_HOME', join(folder, 'a.md'));
  expect(headlinesOf((await readCached()).sources)).toContain('Alpha.');
});

test.skipIf(process.platform === 'win32')('only its owner can read it', () => {
  const modes = readdirSync(cacheHome, { recursive: true }).map((name) => statSync(join(cacheHome, name)).mode & 0o077);
  expect(new Set(modes)).toEqual(new Set([0]));
});

test('it holds no machinery, and does not grow without bound', async () => {
  expect(cachedText()).not.toContain('PRIVATE');
  for (let count = 0; count < 300; count++) remember(count, 'files', { quoted: [], sideFiles: [] }, count);
  tidyCache();
  expect(readdirSync(join(cacheHome, 'savepoint-trail/sources'))).toHaveLength(256);
});

test('it is left alone when it is turned off', async () => {
  rmSync(join(cacheHome, 'savepoint-trail'), { recursive: true });
  await readFolder(folder);
  expect(readdirSync(cacheHome)).toEqual([]);
});
