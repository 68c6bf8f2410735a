import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { buildSite } from '../../src/build/build-site.js';
import { resolveSettings } from '../../src/config/settings.js';
import { claudeLog, tag } from '../support/archive.js';
import { run, succeed } from '../support/cli.js';
import { folderWith, projectRoot, readTree, writeFiles } from '../support/files.js';
import { settle } from '../support/sources.js';

const BIRDS = ['kestrel', 'heron', 'plover', 'linnet', 'dunlin'];
const ACTIONS = ['edit', 'hide', 'delete', 'reword', 'supersede'];

function sourceOf(bird, words = `Watch the ${bird} today.`) {
  const talk = [`Talk of ${bird}nest.`, tag(words, { id: `n${BIRDS.indexOf(bird)}`, project: 'birds' })];
  return BIRDS.indexOf(bird) % 2 === 0
    ? { [`content/${bird}.md`]: talk.join('\n\n') }
    : { [`content/${bird}.jsonl`]: claudeLog(talk, { session: bird }) };
}

/** Each changes a folder, and gives any text that it withdraws. */
const CHANGES = {
  async edit(bird, cwd) {
    await succeed(['edit', `n${BIRDS.indexOf(bird)}`, '--set', 'headline=Look at something else.'], { cwd });
    return `the ${bird} today`;
  },
  async hide(bird, cwd) {
    await succeed(['hide', `n${BIRDS.indexOf(bird)}`], { cwd });
    return bird;
  },
  delete(bird, cwd) {
    rmSync(join(cwd, Object.keys(sourceOf(bird))[0]));
    return bird;
  },
  supersede(bird, cwd) {
    const later = { supersedes: `n${BIRDS.indexOf(bird)}`, project: 'birds', timestamp: '2026-04-01T09:00:00Z' };
    writeFiles(cwd, { 'content/later.md': tag('Stay indoors.', later) });
    return null;
  },
  reword(bird, cwd) {
    writeFiles(cwd, sourceOf(bird, 'Count them at dawn.'));
    return `the ${bird} today`;
  },
};

test('after any edits, hides and deletions, a rebuild has the bytes of a cold build and no withdrawn text', async () => {
  const inAnyOrder = (items) => fc.shuffledSubarray(items, { minLength: ACTIONS.length, maxLength: ACTIONS.length });
  const property = fc.asyncProperty(inAnyOrder(ACTIONS), inAnyOrder(BIRDS), async (actions, birds) => {
    const cwd = folderWith(Object.assign({}, ...BIRDS.map((bird) => sourceOf(bird))));
    const build = async (out, ...flags) => {
      await succeed(['build', '--context', 'excerpt', '--out', out, ...flags], { cwd });
      return readTree(join(cwd, out));
    };

    let site = await build('dist');
    for (const [step, action] of actions.entries()) {
      const withdrawn = await CHANGES[action](birds[step], cwd);
      const before = JSON.stringify(site);
      site = await build('dist');
      expect(JSON.stringify(site)).not.toBe(before);
      if (withdrawn)
        expect([before, JSON.stringify(site)].map((text) => text.includes(withdrawn))).toEqual([true, false]);
    }
    expect(site).toEqual(await build('cold', '--no-cache'));
  });
  await fc.assert(property, { seed: 22, numRuns: 2, endOnFailure: true });
});

test('a change to how savepoints are linked or shown reaches pages whose sources have not changed', async () => {
  const cwd = folderWith({ 'content/a.md': tag('Watch the heron.', { function: 'sighting' }) });
  const savepointPage = async () => {
    await succeed(['build'], { cwd });
    return Object.entries(readTree(join(cwd, 'dist'))).find(([path]) => path.startsWith('savepoints/'))[1];
  };
  expect(await savepointPage()).not.toMatch(/class="mark milestone|Marsh/);
  writeFiles(cwd, { 'savepoint-trail.config.json': { families: { sighting: 'milestone' } } });
  expect(await savepointPage()).toContain('class="mark milestone');
  writeFiles(cwd, { 'savepoint-trail.config.json': { families: { sighting: 'milestone' }, title: 'Marsh' } });
  expect(await savepointPage()).toContain('Marsh');
});

describe('a rebuild', () => {
  const SOURCES = {
    'content/heron.md': tag('Watch the heron.', { project: 'marsh', timestamp: '2026-01-05' }),
    'content/bread.md': tag('Bake on Sundays.', { project: 'kitchen', timestamp: '2026-02-05' }),
    'static/CNAME': 'example.org',
    'look.css': '@font-face { font-family: Mine; src: url(./mine.woff2) }',
    'mine.woff2': 'A font.',
    'savepoint-trail.config.json': { publicDir: 'static', customCss: 'look.css' },
  };

  async function built(more) {
    const cwd = folderWith({ ...SOURCES, ...more });
    const build = (...flags) => succeed(['build', ...flags], { cwd });
    const { stderr } = await build();
    const dist = join(cwd, 'dist');
    const files = readTree(dist);
    const pageOf = (words) =>
      Object.keys(files).find((file) => /^savepoints.2/.test(file) && files[file].includes(words));
    /** A file or folder that is made again gets another number. */
    const inodeOf = (file = '') => statSync(join(dist, file), { bigint: true }).ino;
    const coldBuild = () => build('--no-cache', '--out', 'cold').then(() => readTree(join(cwd, 'cold')));
    return { cwd, dist, files, stderr, build, coldBuild, pageOf, inodeOf };
  }

  test('with nothing changed leaves the folder alone, and still reports and obeys --strict', async () => {
    const site = await built({ 'content/odd.md': tag('Count the eggs.', { timestamp: 'one day' }) });
    const folder = site.inodeOf();
    expect(site.stderr).toMatch(/unreadable-timestamp.*Published 3 savepoints/s);
    const ofFirstBuildOnly = /^(?:Reading: |Going out for the first time).*\n/gm;
    expect((await site.build()).stderr).toBe(site.stderr.replace(ofFirstBuildOnly, ''));
    expect(site.inodeOf()).toBe(folder);
    expect(await run(['build', '--strict'], site)).toMatchObject({ status: 1 });
  });

  test('from another working folder leaves the folder alone too', async () => {
    const site = await built();
    const folder = site.inodeOf();
    await succeed(['build'], { cwd: join(site.cwd, 'content') });
    expect(site.inodeOf()).toBe(folder);
  });

  test('after a new tag keeps the files that are the same, and only those', async () => {
    const site = await built();
    const kept = [site.pageOf('the heron'), 'projects/marsh/index.html', 'CNAME', 'pagefind/pagefind.js'];
    const [before, home] = [kept.map(site.inodeOf), site.inodeOf('index.html')];
    writeFiles(site.cwd, { 'content/jam.md': tag('Make jam.', { project: 'kitchen', timestamp: '2026-02-06' }) });
    await site.build();
    expect(kept.map(site.inodeOf)).toEqual(before);
    expect(site.inodeOf('index.html')).not.toBe(home);
    expect(readTree(site.dist)).toEqual(await site.coldBuild());
  });

  test('mends each kind of file that was edited or deleted', async () => {
    const site = await built();
    const index = Object.keys(site.files).find((file) => file.endsWith('.pf_index'));
    for (const file of [site.pageOf('the heron'), index, 'CNAME']) {
      const path = join(site.dist, file);
      writeFiles(site.dist, { [file]: readFileSync(path).reverse() });
      await site.build();
      expect(readTree(site.dist), `${file} was edited`).toEqual(site.files);
      rmSync(path);
      await site.build();
      expect(readTree(site.dist), `${file} was deleted`).toEqual(site.files);
    }
    appendFileSync(join(site.dist, '.savepoint-trail'), 'mine.txt\n');
    await site.build();
    expect(readTree(site.dist)).toEqual(site.files);
  });

  test("follows the owner's files, and what their stylesheet refers to", async () => {
    const site = await built();
    for (const [file, text] of [
      ['static/CNAME', 'example.net'],
      ['static/more.txt', 'More.'],
      ['mine.woff2', 'Another font.'],
    ]) {
      writeFiles(site.cwd, { [file]: text });
      await site.build();
      expect(Object.values(readTree(site.dist))).toContain(text);
    }
    rmSync(join(site.cwd, 'static/more.txt'));
    await site.build();
    expect(readTree(site.dist)).toEqual(await site.coldBuild());
  });

  test('empties the search index when the last savepoint goes, and shortens it when the oldest does', async () => {
    const site = await built();
    for (const note of ['heron', 'bread']) {
      writeFiles(site.cwd, { [`content/${note}.md`]: 'No tag.' });
      await site.build();
      expect(readTree(site.dist)).toEqual(await site.coldBuild());
    }
  });

  test('that is stopped at the last moment changes nothing, and can be run again in the same process', async () => {
    const site = await built();
    writeFiles(site.cwd, { 'content/jam.md': tag('Make jam.'), 'static/.nojekyll': 'Mine.' });
    const before = readdirSync(site.cwd);
    const checks = { onSnapshot: vi.fn(), onHostLimits: vi.fn(), beforeReplace: vi.fn() };
    const build = () => buildSite(resolveSettings({}, site.cwd), site.dist, checks);
    checks.beforeReplace.mockImplementationOnce(() => {
      throw new Error('Not now.');
    });
    await expect(build()).rejects.toThrow('Not now.');
    expect([readTree(site.dist), readdirSync(site.cwd)]).toEqual([site.files, before]);

    await build();
    expect(readTree(site.dist)['savepoints.json']).toContain('Make jam.');
    await build();
    expect(Object.values(checks).map(({ mock }) => mock.calls.length)).toEqual([3, 3, 3]);
  });
});

test('what a build notes in the cache holds no text of a savepoint that has since been deleted', async () => {
  const cwd = folderWith({ 'content/a.md': tag('Watch the heron.', { project: 'heronry' }), 'content/b.md': 'None.' });
  const env = { XDG_CACHE_HOME: folderWith() };
  await succeed(['build'], { cwd, env });
  rmSync(join(cwd, 'content/a.md'));
  await succeed(['list'], { cwd, env });
  const cached = Object.values(readTree(env.XDG_CACHE_HOME));
  expect(cached).not.toEqual([]);
  expect(cached.join()).not.toContain('heron');
});

test('the commands and the library use what a build has masked and linked', async () => {
  const cwd = folderWith(sourceOf('heron'));
  const env = { XDG_CACHE_HOME: folderWith(), NODE_DEBUG: 'savepoint-trail' };
  const library = `await (await import('${pathToFileURL(join(projectRoot, 'lib/src/index.js'))}')).openArchive()`;
  await settle(cwd);
  const runs = [
    await succeed(['build', '--context', 'excerpt'], { cwd, env }),
    spawnSync(process.execPath, ['--input-type=module', '-e', library], { cwd, env: { ...process.env, ...env } }),
    await succeed(['search', 'heron'], { cwd, env }),
    await succeed(['list'], { cwd, env }),
  ];
  const stages = runs.map(({ stderr }) => String(stderr).match(/find files|select and mask|link(?=:)/g));
  expect(stages).toEqual([['find files', 'select and mask', 'link'], ...Array(3).fill(['find files'])]);
});
