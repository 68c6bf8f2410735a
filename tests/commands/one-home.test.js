import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { findTrailFolder } from '../../src/config/trail-folder.js';
import { claudeLog, tag } from '../support/archive.js';
import * as bundled from '../support/cli.js';
import { folderWith, readTree } from '../support/files.js';
import { succeed } from '../support/in-process.js';
import { ADDED, CONFIG, inFolder, LOCAL, ownerOf, trailWith } from '../support/owner.js';

const on = (day, headline, fields) => tag(headline, { timestamp: `2026-03-${day}T09:00:00Z`, ...fields });

test.each([
  ['the nearest configuration', { [CONFIG]: {}, [`a/${CONFIG}`]: {} }, 'a'],
  ['a local one', { [`a/${LOCAL}`]: {} }, 'a'],
  ['none above the repository', { [CONFIG]: {}, 'a/.git/HEAD': '' }, 'a'],
  ['a configuration before content/', { [CONFIG]: {}, 'a/b/content/.keep': '' }, ''],
  ['content/ before the repository', { '.git/HEAD': '', 'a/b/content/.keep': '' }, 'a/b'],
  ['.savepoints/ before the repository', { '.git/HEAD': '', 'a/b/.savepoints/.keep': '' }, 'a/b'],
  ['the working folder at last', {}, 'a/b'],
])("the trail's folder is %s", (_, files, expected) => {
  const folder = folderWith({ ...files, 'a/b/.keep': '' });
  expect(findTrailFolder(join(folder, 'a/b'))).toBe(join(folder, expected));
});

test('the home folder is the trail only when it is the working folder', () => {
  const home = folderWith({ [CONFIG]: {}, '.git/HEAD': '', 'a/.keep': '' });
  vi.stubEnv('HOME', home);
  vi.stubEnv('USERPROFILE', home);
  expect([findTrailFolder(home), findTrailFolder(join(home, 'a'))]).toEqual([home, join(home, 'a')]);
});

describe("a configuration's rules", () => {
  const FILES = {
    'notes/a.md': `${on(10, 'Open, with Contoso.')}\n\n# B\n\nSECRET talk.\n\n${on(11, 'SECRET hidden.', { id: 'b' })}`,
    'notes/c.md': on(12, 'SECRET old words.', { id: 'c' }),
    'notes/d.md': on(13, 'SECRET project.', { project: 'diary' }),
    'notes/Journal/e.md': on(14, 'SECRET file.'),
  };
  const RULES = {
    hide: ['b'],
    edits: { c: { headline: 'New words.' } },
    projects: { exclude: ['diary'] },
    exclude: ['journal/**'],
  };

  test.each([
    ['a folder below', { from: 'notes', paths: ['.'] }],
    ['beside it', { from: '..', paths: ['trail'] }],
    ['beside it, for one folder', { from: '..', paths: ['trail/notes'] }],
    ['a link to its notes', { from: '..', paths: ['link'] }],
    ['another configuration', { config: 'other.json', paths: ['notes'] }],
  ])('bind from %s', async (_, where) => {
    const owner = trailWith({ ...FILES, [LOCAL]: { mask: ['contoso'] }, 'other.json': {} }, RULES);
    symlinkSync(join(owner.cwd, 'notes'), join(owner.cwd, '../link'), 'junction');
    const { headlines, text } = await owner.site({ ...where, context: 'full' });
    expect(headlines).toEqual(['Open, with [masked].', 'New words.']);
    expect(text).not.toContain('SECRET');
  });

  test('bind only their own files when trails are read together, and give no sources or level', async () => {
    const owner = ownerOf(
      folderWith({
        ...inFolder('one', { ...FILES, [CONFIG]: { ...RULES, sources: ['notes', '../far'], context: 'full' } }),
        'two/notes/journal/f.md': `Talk.\n\n${on(15, 'Open diary.', { project: 'diary' })}`,
        'far/g.md': on(16, 'Far.'),
      }),
    );
    const { headlines, text } = await owner.site({ paths: ['one', 'two'] });
    expect(headlines).toEqual(['Open, with Contoso.', 'New words.', 'Open diary.']);
    expect(text).not.toContain('Talk.');
  });

  test('hold in a build from a folder below, which writes to the trail and passes --strict', async () => {
    const owner = trailWith(FILES, RULES);
    await bundled.succeed(['build', '.', '--strict'], { cwd: join(owner.cwd, 'notes') });
    expect(Object.values(readTree(join(owner.cwd, 'dist'))).join()).not.toContain('SECRET');
  });

  test('are not widened by --project', async () => {
    const owner = trailWith(FILES, { projects: { include: ['Unfiled'] } });
    expect((await owner.site({ project: ['diary'] })).headlines).toEqual([]);
  });
});

test('add, collect and hide from a folder below write to the trail', async () => {
  const owner = trailWith({ 'notes/a.md': on(10, 'One.', { id: 'one' }) });
  for (const args of [['add', 'Two.'], ['collect'], ['hide', 'one']])
    await succeed(args, { cwd: join(owner.cwd, 'notes') });
  expect(Object.keys(readTree(join(owner.cwd, 'notes')))).toEqual(['.keep', 'a.md']);
  expect((await owner.site()).headlines).toEqual(['Two.']);
});

describe("the trail's own files", () => {
  test('are read with no paths, so a collected savepoint outlives its log and can be hidden', async () => {
    const owner = trailWith({ 'logs/a.jsonl': claudeLog(['Why?', tag('One.')]) });
    await owner.do('collect');
    owner.remove('logs/a.jsonl');
    await owner.do('hide', await owner.idOf('One'));
    expect((await owner.site()).headlines).toEqual([]);
  });

  test('include any note that add wrote to', async () => {
    const owner = trailWith({});
    await owner.do('add', 'Elsewhere.', '--into', 'more/new.md');
    expect((await owner.site()).headlines).toEqual(['Elsewhere.']);
  });

  test.each(['added', 'collected'])('replace a decision, unnamed, for a command with paths: %s', async (where) => {
    const owner = trailWith({ 'notes/a.md': on(10, 'Old.', { id: 'old' }) });
    if (where === 'added') await owner.do('add', 'SECRET successor.', '--set', 'supersedes=old');
    else {
      owner.write({ 'logs/b.md': on(11, 'SECRET successor.', { supersedes: 'old' }) });
      await owner.do('collect');
      owner.remove('logs/b.md');
    }
    const { stdout } = await owner.do('show', 'old', 'notes');
    expect(stdout).toContain('Superseded by an unpublished savepoint');
    expect((await owner.site({ paths: ['notes'] })).text).not.toContain('SECRET');
  });
});

describe('a collected tag', () => {
  test.each([
    ['is reworded', 'Ask Kim.', 'Ask a friend.', ['Ask a friend.']],
    ['is deleted', /<Savepoint[\s\S]*/, '', []],
    ['is finished with publish:false', 'Ask Kim.', 'Ask Kim today.\n  publish:false', []],
  ])('that %s is withdrawn, also after its note is deleted', async (_, from, to, left) => {
    const owner = trailWith({ 'notes/a.md': `Why.\n\n${on(10, 'Ask Kim.')}` });
    await owner.do('collect');
    owner.replace('notes/a.md', from, to);
    expect((await owner.site()).headlines).toEqual(left);
    await owner.do('collect');
    owner.remove('notes/a.md');
    await owner.do('collect');
    expect((await owner.site()).headlines).toEqual(left);
    expect(owner.committed()).not.toContain('Kim');
  });

  test('that was withdrawn comes back with keep', async () => {
    const owner = trailWith({ 'notes/a.md': `Why.\n\n${on(10, 'One.')}` });
    const id = await owner.idOf('One');
    await owner.do('collect');
    owner.write({ 'notes/a.md': 'Nothing.' });
    await owner.do('collect');
    await owner.do('keep', id);
    await owner.do('collect');
    expect(owner.committed()).toMatch(/One\..*Why\./s);
  });

  test('whose note was deleted stays, and the summary names it', async () => {
    const owner = trailWith({ 'notes/a.md': on(10, 'One.'), 'logs/a.jsonl': claudeLog(['Hm?', tag('Two.')]) });
    await owner.do('collect');
    for (const name of ['notes/a.md', 'logs/a.jsonl']) owner.remove(name);
    const { stderr } = await owner.do('collect');
    expect(stderr).toMatch(/1 savepoint stays although its note was deleted.*\n {2}2026-03-10-\w+ {2}One\.\n/);
    expect(stderr).toContain('holds 2 savepoints');
  });

  test("from another repository's added note is not withdrawn by a host's own", async () => {
    const owner = trailWith({ [`notes/shop/${ADDED}`]: on(10, 'From the shop.'), [ADDED]: '' });
    owner.git('init');
    await owner.do('collect');
    owner.commit();
    expect((await owner.clone().site({ paths: ['content', ADDED] })).headlines).toEqual(['From the shop.']);
  });
});

test.each([
  ['named as a source', ['notes/private']],
  ['above a source', ['notes/private/deep']],
  ['reached by a link', ['notes/open']],
  ['named _drafts', ['notes/_drafts/b.md']],
])('a private folder is private when it is %s', async (_, paths) => {
  const owner = trailWith({ 'notes/private/deep/a.md': tag('One.'), 'notes/_drafts/b.md': tag('Two.') });
  mkdirSync(join(owner.cwd, 'notes/open'));
  symlinkSync(join(owner.cwd, 'notes/private/deep'), join(owner.cwd, 'notes/open/link'), 'junction');
  expect((await owner.site({ paths })).archive.tally.withheld).toBe(1);
});
