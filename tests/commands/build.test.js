import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { hostLimitWarnings } from '../../src/build/host-limits.js';
import { claudeLog, tag } from '../support/archive.js';
import { buildSite, run, start, succeed } from '../support/cli.js';
import { folderWith, projectRoot, readTree, writeFiles } from '../support/files.js';

describe('a site that is built again', () => {
  let site;
  let first;
  beforeAll(async () => {
    const notes = ['One', 'Two', 'Three'].map((word) => tag(`${word} kestrel.`));
    site = await buildSite({ 'a.md': notes.join('\n'), 'b.jsonl': claudeLog(['Withdrawn words.', tag('Four.')]) }, [
      '.',
      '--context',
      'excerpt',
    ]);
    first = readTree(site.dist);
  });
  const rebuild = (...args) => run(['build', '.', ...args], { cwd: site.cwd });

  test('says what was read and published, and how to file the Unfiled', () => {
    expect(site.stderr).toMatch(
      /Read 2 files.*\nPublished 4 savepoints in 2 projects\.\nText included: 2 messages and 1 passage/,
    );
    expect(site.stderr).toContain('"assign"');
  });

  test('is the same, is not read as a source, and is all that is written', async () => {
    expect((await rebuild('--context', 'excerpt')).stderr).toContain('Read 2 files');
    expect(readTree(site.dist)).toEqual(first);
    expect(readdirSync(site.cwd).sort()).toEqual(['a.md', 'b.jsonl', 'dist']);
  });

  test('stays whole when --strict fails', async () => {
    expect(await rebuild('--strict', '--project', 'nothing')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Nothing was written'),
    });
    expect(readTree(site.dist)).toEqual(first);
  });

  test('stays whole when the build is killed', async () => {
    const { child, done } = start(['build', '.'], { cwd: site.cwd, env: { TMPDIR: folderWith() } });
    await once(child.stderr, 'data');
    child.kill('SIGKILL');
    await done;
    expect(readTree(site.dist)).toEqual(first);
  });

  test('is refused once it holds a file of the user', async () => {
    writeFiles(site.dist, { 'projects/mine.txt': 'Mine.' });
    expect(await rebuild()).toMatchObject({ status: 1, stderr: expect.stringContaining('holds projects/mine.txt') });
    rmSync(join(site.dist, 'projects/mine.txt'));
  });

  test('loses withdrawn text, and says that Unfiled still goes out', async () => {
    const { stderr } = await rebuild('--exclude-project', 'garden');
    expect(stderr).toContain('3 Unfiled savepoints still go out');
    expect(stderr).toContain('use --context excerpt');
    expect(JSON.stringify(first)).toContain('Withdrawn');
    expect(JSON.stringify(readTree(site.dist))).not.toMatch(/withdrawn|Four\./i);
  });
});

test.each([
  ['notes', 'is or contains the source notes'],
  ['.', 'is or contains the source notes'],
  ['other', 'holds keep.txt'],
  ['other/keep.txt', 'is a file'],
])('--out %s is refused', async (out, reason) => {
  const cwd = folderWith({ 'notes/a.md': tag('One.'), 'other/keep.txt': 'Mine.' });
  const before = readTree(cwd);
  expect(await run(['build', 'notes', '--out', out], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(reason),
  });
  expect(readTree(cwd)).toEqual(before);
});

test('an empty archive gives a site that teaches the tag, and no feed without --site', async () => {
  const files = readTree((await buildSite({ 'content/a.md': 'No tags.' })).dist);
  expect(files['index.html']).toContain('&lt;Savepoint');
  expect(JSON.parse(files['savepoints.json'])).toEqual({ schemaVersion: 1, savepoints: [] });
  expect(Object.keys(files)).not.toContain('feed.xml');
});

test("the sample's notice and full context apply to the sample alone", async () => {
  const buildInClone = async (...paths) => {
    const out = join(folderWith(), 'site');
    await succeed(['build', ...paths, '--out', out], { cwd: projectRoot });
    return JSON.stringify(readTree(out));
  };
  expect(await buildInClone()).toMatch(/invented sample.*How it came about/s);
  expect(await buildInClone(folderWith({ 'a.jsonl': claudeLog(['Private.', tag('One.')]) }))).not.toMatch(
    /invented sample|Private\./,
  );
});

test("warns past a host's limits, and only then", () => {
  const files = (count, size) => new Map(Array.from({ length: count }, (_, index) => [`file-${index}`, size]));
  expect(hostLimitWarnings(files(19_999, 50_000))).toEqual([]);
  expect(hostLimitWarnings(files(20_000, 1))).toEqual([expect.stringContaining('20,001 files')]);
  expect(hostLimitWarnings(files(1, 27e6))).toEqual([expect.stringContaining('25 MiB a file')]);
  expect(hostLimitWarnings(files(100, 11e6))).toEqual([expect.stringContaining('GitHub Pages takes 1 GB')]);
});
