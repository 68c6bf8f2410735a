import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TrailError } from '../../../src/common/errors.js';
import { readFile } from '../../../src/formats/reading/read-file.js';
import { folderWith } from '../../support/files.js';
import { findingsOf, headlinesOf, readFolder, tag } from '../../support/sources.js';

const notes = (...names) => Object.fromEntries(names.map((name) => [name, tag(name)]));
const pathsOf = ({ conversations }, folder) =>
  conversations.map(({ messages }) => relative(folder, messages[0].origin.path));

test('dot-folders are read, but not .git, node_modules or built output', async () => {
  const folder = folderWith({
    ...notes('.savepoints/a.md', '.git/b.md', 'x/node_modules/c.md', 'site/deep/d.md'),
    'site/.savepoint-trail': '',
  });
  expect(headlinesOf(await readFolder(folder))).toEqual(['.savepoints/a.md']);
});

test('a path that does not exist is named, with the fix', async () => {
  const path = join(folderWith(), 'missing');
  await expect(readFolder(path)).rejects.toThrow(TrailError);
  await expect(readFolder(path)).rejects.toThrow(`There is no file or folder at ${path}. Check its spelling`);
});

test('a collected file is listed and not parsed', async () => {
  const header = '{"savepointTrail":"collected","version":1}\n';
  const folder = folderWith({
    'a.jsonl': header,
    'b.data': `\ufeff${header}${JSON.stringify({ role: 'user', content: tag() })}\n{`,
  });
  expect(await readFolder(folder)).toMatchObject({
    collectedFiles: [join(folder, 'a.jsonl'), join(folder, 'b.data')],
    conversations: [],
    findings: [],
  });
});

describe('exclude', () => {
  test.each([
    'drafts',
    'drafts/',
    '**/drafts/**',
    'deep/drafts/*.md',
    'notes/deep/**',
    './notes/deep',
    '*b.md',
    'ROOT/notes/deep',
  ])('%s leaves its files out', async (glob) => {
    const root = folderWith(notes('notes/a.md', 'notes/deep/drafts/.b.md'));
    const sources = await readFolder(join(root, 'notes'), { root, exclude: [glob.replace('ROOT', root)] });
    expect(headlinesOf(sources)).toEqual(['notes/a.md']);
  });

  test('a link does not lead into an excluded folder', async () => {
    const folder = folderWith(notes('private/deep/a.md'));
    symlinkSync(join(folder, 'private/deep/a.md'), join(folder, 'file.md'));
    symlinkSync(join(folder, 'private/deep'), join(folder, 'folder'));
    expect(headlinesOf(await readFolder(folder, { exclude: ['private'] }))).toEqual([]);
  });

  test('a given path inside an excluded folder is left out', async () => {
    const root = folderWith(notes('private/a.md'));
    expect(headlinesOf(await readFolder(join(root, 'private/a.md'), { root, exclude: ['private'] }))).toEqual([]);
  });
});

test('links are followed, and a file that is reached twice is read once by its own path', async () => {
  const outside = folderWith(notes('far.md'));
  const folder = folderWith(notes('real/a.md'));
  const links = {
    'alias.md': 'real/a.md',
    alias: 'real',
    'real/up': '..',
    out: outside,
    self: 'self',
    dangling: 'gone',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  const sources = await readFolder(folder, { paths: [join(folder, 'real'), folder, join(folder, 'real/a.md')] });
  expect(pathsOf(sources, folder)).toEqual(['real/a.md', 'out/far.md']);
  expect(sources.filesRead).toBe(2);
  expect(findingsOf(sources, folder)).toEqual(['broken-link dangling', 'broken-link self']);
});

test.skipIf(process.platform === 'win32')('a pipe costs only itself', async () => {
  const folder = folderWith(notes('a.md'));
  execFileSync('mkfifo', [join(folder, 'pipe.md')]);
  const sources = await readFolder(folder);
  expect([headlinesOf(sources), findingsOf(sources, folder)]).toEqual([['a.md'], ['not-a-file pipe.md']]);
});

test('a file that disappears costs only itself', async () => {
  const folder = folderWith(notes('a.md', 'b.md', 'c.md'));
  const sources = await readFolder(folder, { onProgress: () => rmSync(join(folder, 'b.md'), { force: true }) });
  expect([headlinesOf(sources), findingsOf(sources, folder)]).toEqual([['a.md', 'c.md'], ['file-vanished b.md']]);
});

test('a file that cannot be read is an error', async () => {
  const { findings } = await readFile({ path: folderWith(), size: 1, isNamed: false });
  expect(findings).toMatchObject([
    { rule: 'unreadable-file', severity: 'error', message: 'It could not be read (EISDIR).' },
  ]);
});
