import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildArchive } from '../../../src/archive/build.js';
import { resolveSettings } from '../../../src/config/settings.js';
import { readSnapshot } from '../../../src/core/snapshot.js';
import { openArchive } from '../../../src/index.js';
import { buildTrail } from '../../../src/trail/build.js';
import { claudeLog, tag } from '../../support/archive.js';
import { folderWith, projectRoot, readTree, writeFiles } from '../../support/files.js';
import { chatgpt, claudeCode, line } from '../../support/logs.js';
import { ADDED, trailWith } from '../../support/owner.js';
import { headlinesOf } from '../../support/pipeline.js';
import { fixture, settle } from '../../support/sources.js';

const product = vi.hoisted(() => ({ version: '1.0.0' }));
vi.mock('../../../src/common/product-build.js', () => ({ productBuild: () => product.version }));
vi.mock('../../../src/archive/build.js', { spy: true });
vi.mock('../../../src/trail/build.js', { spy: true });

const ALPHA = { id: 'alpha', project: 'one', timestamp: '2026-01-01' };
const MASKED_AND_LINKED = ['masked', 'linked'];

let cacheHome;
let folder;

beforeEach(async () => {
  cacheHome = folderWith();
  vi.stubEnv('XDG_CACHE_HOME', cacheHome);
  folder = folderWith({
    'a.md': tag('Alpha.', ALPHA),
    'b.jsonl': claudeLog(['Why Contoso?', tag('Second.', { id: 'second' })]),
    'quiet.md': tag('Omega.', ALPHA).replace('<S', '<X'),
    'first.jsonl': claudeCode(line('u1 a1*')),
    'continued.jsonl': claudeCode(line('u2', 'a1', 5)),
    'x/chats/session.json': fixture('gemini-cli.json'),
  });
  await read();
});

function load({ detail = 'excerpt', threads, onProgress, ...options } = {}) {
  return readSnapshot({ ...resolveSettings({ sources: ['.'], ...options }, folder), threads, onProgress }, detail);
}

/** Reads with the cache, checks the result against a reading without it, and says what work was done. */
async function read(options = {}) {
  await settle(folder);
  vi.clearAllMocks();
  const snapshot = await load(options);
  const work = [buildArchive, buildTrail].flatMap((step, at) => step.mock.calls.map(() => MASKED_AND_LINKED[at]));
  // A command that shows only headlines has no use for the tally of what is published.
  const resultOf = ({ archive: { learnt, tally, ...archive }, trail }) =>
    structuredClone([archive, trail, options.detail === 'headlines' || tally]);
  expect(resultOf(snapshot)).toStrictEqual(resultOf(await load({ ...options, cache: false })));
  return { ...snapshot, work };
}

const workOf = async (options) => (await read(options)).work;
const cacheFiles = () => Object.keys(readTree(cacheHome)).map((name) => join(cacheHome, name));
const cachedText = () => Object.values(readTree(cacheHome)).join();

describe('a result', () => {
  test('serves until a file changes', async () => {
    expect(await workOf()).toEqual([]);
    writeFiles(folder, { 'b.md': tag('Beta.') });
    expect([await workOf(), await workOf()]).toEqual([MASKED_AND_LINKED, []]);
  });

  test.each([
    [{ detail: 'none' }],
    [{ exclude: ['a.md'] }],
    [{ hide: ['alpha'] }],
    [{ edits: { alpha: { headline: 'Aleph.' } } }],
    [{ mask: ['contoso'] }],
    [{ since: '2026-02' }],
    [{ until: '2026-02' }],
    [{ sourceUrl: 'https://example.org/{path}' }],
    [{ projects: { exclude: ['one'] } }],
    [{ links: [{ from: 'second', to: 'alpha', type: 'revises' }] }],
  ])('with %j is made once, whatever the first reading learnt', async (options) => {
    expect([await workOf(options), await workOf(options)]).toEqual([MASKED_AND_LINKED, []]);
    await read();
  });

  test('serves in any working folder, with paths as they are seen from there', async () => {
    onTestFinished(() => process.chdir(projectRoot));
    process.chdir(folder);
    const { work, trail } = await read();
    expect([work, trail.savepoints.map(({ sources }) => sources[0].path)]).toEqual([
      [],
      expect.arrayContaining(['a.md']),
    ]);
  });

  test('serves the library', async () => {
    vi.clearAllMocks();
    const archive = await openArchive({ sources: [folder] });
    await archive.refresh();
    expect(buildArchive).toHaveBeenCalledTimes(1);
  });

  test('with threads serves a command that shows none, and one without them is only linked again', async () => {
    const note = (day) => tag('Keep the backups of the ledger off-site.', { timestamp: `2026-02-0${day}` });
    writeFiles(folder, { 'c.md': note(1), 'd.md': note(2) });
    await read({ threads: false });
    const { work, trail } = await read();
    expect([work, trail.threads.size > 0, await workOf({ threads: false })]).toEqual([['linked'], true, []]);
  });

  test.each(['none', 'excerpt', 'full'])('at the level %s serves a list of headlines', async (detail) => {
    writeFiles(folder, { 'b.md': tag('Beta.') });
    await read({ detail, mask: ['second'] });
    expect(await workOf({ detail: 'headlines', mask: ['second'] })).toEqual([]);
  });

  const SECRET = 'wJalrXUtnFEMIxK7MDENGxbPxRfiCYzEXAMPLEKE';
  test.each([
    ['none', 'A tag with no words follows.\n\n<Savepoint function:drift_detected />'],
    ['excerpt', `AWS_SECRET_ACCESS_KEY=${SECRET}\n\n${tag(`Rotate ${SECRET}.`)}`],
  ])('at the level %s does not, when that level changes a headline', async (detail, note) => {
    writeFiles(folder, { 'b.md': note });
    const other = await read({ detail });
    expect(headlinesOf(await read({ detail: 'headlines' }))).not.toEqual(headlinesOf(other));
  });

  test('is made again by another version, and for another home folder', async () => {
    product.version += '1';
    expect(await workOf()).toEqual(MASKED_AND_LINKED);
    vi.stubEnv(process.platform === 'win32' ? 'USERPROFILE' : 'HOME', folderWith());
    expect(await workOf()).toEqual(MASKED_AND_LINKED);
  });
});

describe('a change is seen', () => {
  test.each(['a.md', 'quiet.md'])('in %s, though its size and time stay the same', async (name) => {
    const path = join(folder, name);
    fs.utimesSync(path, 1000, 1000);
    await read();
    fs.writeFileSync(path, tag('Gamma.', ALPHA));
    fs.utimesSync(path, 1000, 1000);
    expect(headlinesOf(await read())).toContain('Gamma.');
  });

  test('at once after the last one', async () => {
    for (const headline of ['One 1.', 'Two 2.', 'Six 6.', 'Ten 0.']) {
      writeFiles(folder, { 'a.md': tag(headline) });
      expect(headlinesOf(await load())).toContain(headline);
    }
  });

  test.each([
    ['a.md', 'b.txt'],
    ['x', 'y'],
  ])('in the name of %s', async (from, to) => {
    fs.renameSync(join(folder, from), join(folder, to));
    expect(await workOf()).toEqual(MASKED_AND_LINKED);
  });

  test('in a side file outside the paths', async () => {
    await read({ sources: ['x/chats'] });
    writeFiles(folder, { 'x/.project_root': '/srv/atlas' });
    expect([...(await read({ sources: ['x/chats'] })).trail.projects.keys()]).toEqual(['atlas']);
  });

  test('in what continues a log that has not changed itself', async () => {
    writeFiles(folder, { 'early.jsonl': claudeCode(line('u8 a8', null, 20)) });
    await read();
    writeFiles(folder, { 'late.jsonl': claudeCode(line('u9 a9*', 'a8', 30)) });
    const depth = async () =>
      (await read()).trail.savepoints.find(({ headline }) => headline.includes('a9')).position.depth;
    expect(await depth()).toBe(4);
    fs.rmSync(join(folder, 'early.jsonl'));
    expect(await depth()).toBe(2);
  });

  test('without reading the other files again', async () => {
    writeFiles(folder, { 'b.md': tag('Beta.') });
    await settle(folder);
    const onProgress = vi.fn();
    await load({ onProgress });
    await load({ onProgress, detail: 'full' });
    expect(onProgress).toHaveBeenCalledTimes(1);
  });
});

describe('text is gone after the next run', () => {
  const rewrite = (text) => () => writeFiles(folder, { 'a.md': text });

  test.each([
    ['deleted', () => fs.rmSync(join(folder, 'a.md'))],
    ['emptied', rewrite('')],
    ['excluded', () => writeFiles(folder, { 'savepoint-trail.config.json': { exclude: ['a.md'] } })],
    ['marked private', rewrite(`---\nprivate: true\n---\n\n${tag('Alpha.')}`)],
    ['not to be published', rewrite(tag('Alpha.', { publish: 'false' }))],
    ['in a private passage', rewrite(`<private>Alpha.</private>\n\n${tag('Beta.')}`)],
    ['moved to a private folder', () => fs.renameSync(join(folder, 'a.md'), join(folder, 'x/private/a.md'))],
  ])('when its note is %s', async (_, change) => {
    fs.mkdirSync(join(folder, 'x/private'));
    await read({ detail: 'full' });
    expect(cachedText()).toContain('Alpha.');
    change();
    expect(headlinesOf(await read())).not.toContain('Alpha.');
    expect(cachedText()).not.toContain('Alpha.');
  });

  test('and a chat that was held in a private folder never enters it', async () => {
    writeFiles(folder, { 'held.jsonl': claudeLog(['Which form?', tag('Gamma.')], { cwd: '/srv/private/taxes' }) });
    await read({ detail: 'full' });
    expect(cachedText()).toContain('Alpha.');
    expect(cachedText()).not.toMatch(/Gamma|Which form/);
  });

  test('also when that run reads other paths', async () => {
    fs.rmSync(join(folder, 'first.jsonl'));
    expect(cachedText()).toContain('Decided at a1.');
    await load({ sources: [folderWith()] });
    expect(cachedText()).not.toContain('Decided at a1.');
  });

  test('when a large export is deleted, and not before', async () => {
    writeFiles(folder, { 'export.json': [chatgpt(line('u7 a7*')), { title: 'x'.repeat(4_200_000) }] });
    await read();
    writeFiles(folder, { 'a.md': '' });
    await load({ sources: [folderWith()] });
    expect(cachedText()).toContain('Decided at a7.');
    fs.rmSync(join(folder, 'export.json'));
    await read();
    expect(cachedText()).not.toContain('Decided at a7.');
  });

  test("when a commit's tag is amended away", async () => {
    const owner = trailWith({});
    owner.git('init');
    owner.git('commit', '--allow-empty', '-m', `Roof it\n\n${tag('Use tin.')}`);
    await read({ sources: [owner.cwd], records: ['git'] });
    await read();
    expect(cachedText()).toContain('Use tin.');
    owner.git('commit', '--allow-empty', '--amend', '-m', 'Roof it');
    await read();
    expect(cachedText()).not.toContain('Use tin.');
  });

  test.each([
    ['a collected file', 'content/collected.jsonl'],
    ['the added note', ADDED],
  ])('when what was taken out of %s is pruned', async (_, name) => {
    const owner = trailWith(name === ADDED ? {} : { 'logs/a.jsonl': claudeLog(['Why?', tag('Ask the heron.')]) });
    const run = async (...args) => {
      await settle(owner.cwd);
      await owner.do(...args);
    };
    await (name === ADDED ? run('add', 'Ask the heron.') : run('collect'));
    if (name !== ADDED) owner.remove('logs/a.jsonl');
    owner.configure({ mask: ['heron'] });
    await run('collect');
    // Without the mask, its original is read back in from the store.
    owner.configure({ mask: [] });
    await run('search', 'ask');
    expect([owner.read(name).includes('heron'), cachedText().includes('Ask the heron.')]).toEqual([false, true]);
    owner.configure({ mask: ['heron'] });
    await run('collect', '--prune');
    await run('list');
    expect(cachedText()).not.toContain('Ask the heron.');
  });

  test('when the run that was writing it was killed, and not while that is running', async () => {
    const [entry] = cacheFiles();
    const drafts = [spawnSync(process.execPath, ['-v']).pid, process.ppid].map((pid) => `${entry}.${pid}.tmp`);
    for (const draft of drafts) fs.copyFileSync(entry, draft);
    await read();
    expect(drafts.map((draft) => fs.existsSync(draft))).toEqual([false, true]);
  });
});

describe('the cache', () => {
  test.each([
    ['emptied', () => ''],
    ['cut short', (text) => text.slice(0, -50)],
    ['changed in one word', (text) => text.replaceAll('Alpha.', 'Wrong.')],
  ])('is not believed when it is %s', async (_, damage) => {
    for (const path of cacheFiles()) fs.writeFileSync(path, damage(fs.readFileSync(path, 'latin1')), 'latin1');
    expect([await workOf(), await workOf()]).toEqual([MASKED_AND_LINKED, []]);
  });

  test('is left sound by two runs at once', async () => {
    writeFiles(folder, { 'b.md': tag('Beta.') });
    await settle(folder);
    const [one, two] = await Promise.all([load(), load()]);
    expect(two.archive).toEqual(one.archive);
    expect(await workOf()).toEqual([]);
  });

  test('changes nothing when it cannot be written', async () => {
    vi.stubEnv('XDG_CACHE_HOME', join(folder, 'a.md'));
    expect(headlinesOf(await read())).toContain('Alpha.');
  });

  test.skipIf(process.platform === 'win32')('is in a folder that only its owner can open', () => {
    for (const path of cacheFiles()) expect(fs.statSync(join(path, '..')).mode & 0o077).toBe(0);
    expect(cacheFiles()).not.toEqual([]);
  });

  test('holds no machinery', () => {
    expect(cachedText()).not.toContain('PRIVATE');
  });

  test('forgets what has not been used for 30 days, and does not grow without bound', async () => {
    for (const path of cacheFiles()) fs.utimesSync(path, 1000, 1000);
    expect(await workOf()).toEqual(MASKED_AND_LINKED);
    const [entry] = cacheFiles();
    for (let count = 0; count < 300; count++) fs.copyFileSync(entry, `${entry}-${count}`);
    await read();
    expect(cacheFiles().length).toBeLessThan(300);
  });

  test('is left alone when it is turned off', async () => {
    fs.rmSync(join(cacheHome, 'savepoint-trail'), { recursive: true });
    await load({ cache: false });
    expect(fs.readdirSync(cacheHome)).toEqual([]);
  });
});
