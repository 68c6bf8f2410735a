import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { makeFromSources } from '../../../src/chats/read.js';
import { readFile } from '../../../src/sources/read-file.js';
import { generateExport } from '../../bench/archive/generate.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { claudeCode, line } from './logs.js';
import { fixture, headlinesOf, readFolder, settle, tag } from './support.js';

const product = vi.hoisted(() => ({ version: '1.0.0' }));
vi.mock('node:module', () => ({ createRequire: () => () => product }));
vi.mock('../../../src/sources/read-file.js', { spy: true });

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
  await settle();
  await readCached();
});

/** Reads with the cache, checks the result against a reading without it, and says which files were opened. */
async function readCached(options) {
  await settle();
  vi.mocked(readFile).mockClear();
  const sources = await makeFromSources(
    { paths: [folder], exclude: [], root: folder, cache: true, ...options },
    'as read',
    async (read) => read,
  );
  const opened = vi.mocked(readFile).mock.calls.map(([{ path }]) => path.slice(folder.length + 1));
  expect(sources).toStrictEqual(await readFolder(folder, options));
  return { sources, opened };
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

test('only what changed is read again', async () => {
  expect((await readCached()).opened).toEqual([]);
  writeFiles(folder, { 'b.md': tag('Beta.') });
  expect((await readCached()).opened).toEqual(['b.md']);
});

test('a file with too much text to store is read again when another changes, and not before', async () => {
  writeFiles(folder, { 'long.md': `${tag('Long.')}\n${'word '.repeat(3_400_000)}` });
  await readCached();
  expect((await readCached()).opened).toEqual([]);
  writeFiles(folder, { 'b.md': tag('Beta.') });
  expect((await readCached()).opened).toEqual(['b.md', 'long.md']);
});

test('an unchanged zip is not read again', async () => {
  const expected = await generateExport(join(folder, 'export.zip'), 1);
  expect(headlinesOf((await readCached()).sources)).toEqual(
    expect.arrayContaining(expected.map(({ headline }) => headline)),
  );
  writeFiles(folder, { 'a.md': '' });
  expect((await readCached()).opened).toEqual(['a.md']);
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

test('edits in quick succession are all seen', async () => {
  for (const headline of ['One 1.', 'Two 2.', 'Six 6.', 'Ten 0.']) {
    writeFiles(folder, { 'a.md': tag(headline) });
    expect(headlinesOf(await readFolder(folder, { cache: true }))).toContain(headline);
  }
});

test('renaming a file or its folder is seen', async () => {
  renameSync(join(folder, 'a.md'), join(folder, 'b.txt'));
  expect((await readCached()).opened).toEqual(['b.txt']);
  renameSync(join(folder, 'x'), join(folder, 'y'));
  expect((await readCached()).opened).toEqual(['y/chats/session.json']);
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
  expect((await readCached()).opened).toContain('quiet.md');
});

test.each([
  ['emptied', () => ''],
  ['cut short', (text) => text.slice(0, -50)],
  ['changed and still JSON', (text) => text.replaceAll('Alpha.', 'Wrong.')],
])('a cache that is %s is not believed', async (_, damage) => {
  for (const path of cacheFiles()) writeFileSync(path, damage(readFileSync(path, 'utf8')));
  expect((await readCached()).opened).toContain('a.md');
  expect((await readCached()).opened).toEqual([]);
});

test('two runs at once agree, and leave a good cache', async () => {
  writeFiles(folder, { 'b.md': tag('Beta.') });
  await settle();
  const [one, two] = await Promise.all([1, 2].map(() => readFolder(folder, { cache: true })));
  expect(await readCached()).toEqual({ sources: one, opened: [] });
  expect(two).toEqual(one);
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
  for (let count = 0; count < 12; count++) await readFolder(folderWith({ 'a.md': tag() }), { cache: true });
  expect(readdirSync(join(cacheHome, 'savepoint-trail/sources'))).toHaveLength(8);
});

test('it is left alone when it is turned off', async () => {
  rmSync(join(cacheHome, 'savepoint-trail'), { recursive: true });
  await readFolder(folder);
  expect(readdirSync(cacheHome)).toEqual([]);
});
