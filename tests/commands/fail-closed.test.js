import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import * as bundled from '../support/cli.js';
import { readTree } from '../support/files.js';
import { ADDED, COLLECTED, CONFIG, LOCAL, trailWith } from '../support/owner.js';

const FILES = {
  'notes/journal/a.md': tag('Write to Jonathan.', { project: 'diary', id: 'letter' }),
  'notes/b.md': tag('Ship it.', { project: 'client-b' }),
};
const HOST = { paths: ['content', ADDED] };
const siteText = ({ cwd }) => Object.values(readTree(join(cwd, 'dist'))).join();
const swapTwo = (id) => id.replace(/(\w)(?!\1)(\w)(\w*)$/, (_, a, b, rest) => b + a + rest);

describe('a rule that withholds nothing', () => {
  test.each([
    ['a project', () => ({ projects: { exclude: ['dairy'] } }), 'diary'],
    ['a glob', () => ({ exclude: ['jornal/**'] }), 'notes/journal/a.md'],
    ['an id', (id) => ({ hide: [swapTwo(id)] })],
    ['a short id', (id) => ({ hide: [swapTwo(id.slice(-8))] })],
    ["an id's date", (id) => ({ hide: [id.replace('2026', '2025')] })],
    ['a name', () => ({ hide: ['leter'] })],
    ['an edit', (id) => ({ edits: { [swapTwo(id)]: { headline: 'Write.' } } })],
    ['a mask', () => ({ mask: ['Jonathon'] }), 'Jonathan'],
    [
      'a filed folder',
      () => ({ projects: { exclude: ['x'], assign: [{ project: 'x', path: 'notes/jurnal' }] } }),
      'notes/journal/a.md',
    ],
  ])('stops collecting and names the likely match: %s', async (_, rulesFor, likely) => {
    const owner = trailWith(FILES);
    const id = await owner.idOf('Jonathan');
    owner.configure(rulesFor(id));
    expect(await owner.run('collect', '--quiet')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Did you mean "${likely ?? id}"?`),
    });
    expect(existsSync(join(owner.cwd, COLLECTED))).toBe(false);
  });

  test.each([['build'], ['serve', '--host', '0.0.0.0', '--port', '0']])(
    'stops %s, also under --quiet',
    async (...command) => {
      const owner = trailWith(FILES);
      const result = await bundled.run([...command, '--exclude-project', 'dairy', '--quiet'], owner);
      expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('"diary"') });
      expect(existsSync(join(owner.cwd, 'dist'))).toBe(false);
    },
  );

  test('stops nothing when its subject is absent, or when it is confirmed', async () => {
    const absent = { hide: ['2026-03-13-0123456789'], exclude: ['letters'], mask: ['Contoso'] };
    const owner = trailWith(FILES, {
      ...absent,
      projects: { exclude: ['taxes', 'client-a'] },
      confirmed: ['Client-A'],
    });
    expect((await owner.site()).headlines).toHaveLength(2);
  });

  test.each(['collect', 'site'])('stops nothing, here or on a host, once it has matched in a %s', async (step) => {
    const owner = trailWith(
      { ...FILES, 'logs/a.md': tag('Other.', { project: 'client-a' }) },
      { projects: { exclude: ['client-a'] } },
    );
    await (step === 'site' ? owner.site() : owner.do('collect'));
    owner.remove('logs/a.md');
    owner.git('init');
    owner.commit();
    for (const site of [await owner.site(), await owner.clone().site(step === 'site' ? {} : { paths: ['content'] })]) {
      expect([site.headlines.length, site.archive.findings]).toEqual([2, []]);
    }
  });
});

describe('an id that was typed into "hide", and whose savepoint was corrected before any run', () => {
  const on = (day, headline) => tag(headline, { timestamp: `2026-03-${day}T09:00:00Z` });
  const noteWith = (middle) => [on(10, 'Plant beans.'), middle, on(12, 'Water daily.')].join('\n\n');
  const FIRST = on(11, 'SECRET plan to leave teh firm.');

  async function typed(files) {
    const owner = trailWith({ 'notes/a.md': noteWith(FIRST), 'notes/b.md': on(11, 'Plan to leave teh firm early.') });
    owner.configure({ hide: [await owner.idOf('SECRET')] });
    owner.remove('notes/a.md');
    owner.write(files);
    return owner;
  }

  test.each([
    ['its words', { 'notes/a.md': noteWith(on(11, 'SECRET plan to leave the firm.')) }],
    ['all of it', { 'notes/a.md': noteWith(on(20, 'Go, SECRETLY.')) }],
    ['its day and its file', { 'notes/c.md': noteWith(on(20, 'SECRET plan to leave teh firm.')) }],
    ['nothing, but it was deleted', { 'notes/a.md': noteWith('') }],
  ])('is followed by a machine that has shown it: %s', async (_, files) => {
    const owner = await typed(files);
    const others = ['Plant beans.', 'Plan to leave teh firm early.', 'Water daily.'];
    for (const cache of [true, false]) expect((await owner.site({ cache })).headlines).toEqual(others);
  });

  test.each([
    ['its words', on(11, 'Go, SECRETLY.')],
    ['its day', on(20, 'SECRET plan to leave teh firm.')],
  ])('stops any other machine: %s', async (_, corrected) => {
    const owner = await typed({ 'notes/a.md': noteWith(corrected), 'notes/b.md': '' });
    owner.git('init');
    owner.commit();
    await expect(owner.clone().site()).rejects.toThrow('which matches nothing. Did you mean');
  });

  test('stops no host that has only other savepoints of that day', async () => {
    const owner = trailWith({ ...FILES, [ADDED]: tag('Added.') });
    await owner.do('collect', 'notes');
    owner.write({ [ADDED]: `${tag('Added.')}\n\n${tag('Later.')}` });
    owner.configure({ hide: ['2026-03-14-0123456789'] });
    expect((await owner.site(HOST)).headlines).toHaveLength(4);
  });
});

describe('secret rules', () => {
  const NOTES = { 'notes/a.md': `Contoso pays late.\n\n${tag('Drop Contoso.')}`, [ADDED]: '' };

  test('are recorded without their words, and a machine that lacks them reads no note', async () => {
    const owner = trailWith({ ...NOTES, [LOCAL]: { mask: ['Contoso'] } });
    owner.git('init');
    await owner.do('collect');
    owner.commit();
    expect(owner.git('log', '-p')).not.toMatch(/contoso/i);

    const clone = owner.clone();
    expect((await clone.site(HOST)).headlines).toEqual(['Drop [masked].']);
    clone.write({ ...NOTES, 'logs/.keep': '' });
    for (const local of [undefined, { mask: ['Fabrikam'] }]) {
      if (local) clone.write({ [LOCAL]: local });
      expect(await clone.run('collect')).toMatchObject({ status: 1, stderr: expect.stringContaining(LOCAL) });
      await expect(clone.site()).rejects.toThrow('rules that are not committed');
    }
    clone.write({ [LOCAL]: { mask: ['contoso'] } });
    expect((await clone.site()).headlines).toEqual(['Drop [masked].']);
  });

  test('that git clean has deleted stop a build, which says where their copy is', async () => {
    const owner = trailWith({ ...NOTES, [LOCAL]: { mask: ['Contoso'] } });
    owner.git('init');
    owner.git('add', 'notes', 'logs', CONFIG);
    await owner.site();
    owner.git('clean', '-xdf');
    const { message } = await owner.site().catch((error) => error);
    expect(owner.read(/last saw it is at \S+?trail\/(\.git\S+)\./.exec(message)[1])).toContain('Contoso');
  });

  test('are lifted by taking them out of their file', async () => {
    const owner = trailWith({ ...NOTES, [LOCAL]: { mask: ['Contoso'] } });
    await owner.do('collect');
    owner.write({ [LOCAL]: {} });
    await owner.do('collect');
    owner.remove(LOCAL);
    expect((await owner.site()).headlines).toEqual(['Drop Contoso.']);
  });

  test('in a second configuration bind together with the first, with and without --config', async () => {
    const owner = trailWith(
      { ...NOTES, 'notes/b.md': tag('SECRET.', { id: 'b' }), 'private.json': { mask: ['Contoso'] } },
      { hide: ['b'] },
    );
    owner.git('init');
    for (const flags of [['notes', '--context', 'excerpt', '--config', 'private.json'], []]) {
      await owner.do('collect', ...flags);
      owner.commit();
    }
    expect(owner.git('log', '-p')).toContain('Drop [masked].');
    expect(owner.git('log', '-p')).not.toMatch(/Contoso|SECRET/);
  });
});

test('a build names the projects that go out for the first time', async () => {
  const owner = trailWith(FILES);
  expect((await bundled.succeed(['build'], owner)).stderr).toMatch(/first time: (client-b, diary|diary, client-b)\./);
  owner.write({ 'notes/c.md': tag('Sell.', { project: 'shop' }) });
  expect((await bundled.succeed(['build'], owner)).stderr).toContain('Going out for the first time: shop.');
});

test('a site is not emptied by a log that was cut off before its tag, but is by withholding', async () => {
  const log = claudeLog(['Why?', tag('One.')]);
  const owner = trailWith({ 'logs/a.jsonl': log });
  await bundled.succeed(['build'], owner);
  owner.write({ 'logs/a.jsonl': log.slice(0, log.indexOf('<Save')) });
  expect(await bundled.run(['build', '--quiet'], owner)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/logs.a\.jsonl: .*not complete/),
  });
  expect(siteText(owner)).toContain('One.');

  owner.write({ 'logs/a.jsonl': log });
  await bundled.succeed(['build', '--exclude-project', 'garden'], owner);
  expect(siteText(owner)).not.toContain('Why?');
});

test.skipIf(process.platform === 'win32')('a build that was paused over a hide starts again', async () => {
  const owner = trailWith(FILES);
  const paused = bundled.start(['build'], owner);
  while (!paused.output.stderr.includes('Writing the pages')) await once(paused.child.stderr, 'data');
  paused.child.kill('SIGSTOP');
  await owner.do('hide', 'letter');
  paused.child.kill('SIGCONT');
  expect(await paused.done).toMatchObject({ status: 0, stderr: expect.stringContaining('starts again') });
  expect(siteText(owner)).not.toContain('Jonathan');
});

test('the last good site stays when the configuration vanishes under serve', async () => {
  const owner = trailWith(FILES, { hide: ['letter'] });
  const server = await bundled.startServing(['notes'], owner);
  try {
    owner.remove(CONFIG);
    await vi.waitFor(() => expect(server.output.stderr).toContain('is gone'), 20_000);
    owner.write({ 'notes/c.md': tag('Later.') });
    await vi.waitFor(() => expect(server.output.stderr.match(/is gone/g).length).toBeGreaterThan(1), 20_000);
    expect(await (await fetch(`${server.url}savepoints.json`)).text()).not.toContain('Jonathan');
  } finally {
    await server.stop();
  }
});
