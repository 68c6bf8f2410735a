import { describe, expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { COLLECTED, CONFIG, trailWith } from '../support/owner.js';
import { excerptOf } from '../support/pipeline.js';

const CHOICE = [
  'Which is better, Postgres or SQLite?',
  'SQLite suits you.',
  "Let's go with SQLite for the SECRET app.",
];
const MODEL = `import fs from 'node:fs';
fs.appendFileSync(new URL('sent.txt', import.meta.url), fs.readFileSync(0));
console.log('{"decisions":[]}');`;
const chatIn = (cwd, turns = ['SECRET talk.', tag('SECRET plan.', { project: 'career', id: 'plan' })]) => ({
  'logs/a.jsonl': claudeLog(turns, { cwd }),
  'notes/a.md': tag('Open.'),
});

test.each([
  ['/home/kim/private/x', true],
  ['/Users/kim/Private', true],
  ['C:\\Users\\kim\\_drafts\\x', true],
  ['/private/tmp/private/x', true],
  ['/private/tmp/x', false],
  ['/private/var', false],
  ['/home/kim/private-cloud', false],
  ['/home/kim/drafts', false],
])('a chat that was held in %s is withheld: %s', async (folder, isWithheld) => {
  const { text } = await trailWith(chatIn(folder)).site({ context: 'full' });
  expect(text.includes('SECRET')).toBe(!isWithheld);
});

describe('a chat that was held in a private folder', () => {
  const FOLDER = '/home/kim/private/x';

  test('also counts when it only moved there', async () => {
    const turns = [tag('SECRET plan.'), 'Yes.', { text: 'More.', record: { cwd: FOLDER } }];
    expect((await trailWith(chatIn('/home/kim/x', turns)).site()).headlines).toEqual(['Open.']);
  });

  test('is released only when each of its private folders is kept', async () => {
    const turns = [tag('SECRET plan.'), 'Yes.', { text: 'More.', record: { cwd: '/home/kim/private/y' } }];
    const owner = trailWith(chatIn(FOLDER, turns), { projects: { keep: ['x'] } });
    expect((await owner.site()).headlines).toEqual(['Open.']);
    owner.configure({ projects: { keep: ['x', 'y'] } });
    expect((await owner.site()).headlines).toContain('SECRET plan.');
  });

  test("is not released by another trail's configuration", async () => {
    const owner = trailWith({ ...chatIn(FOLDER), [`notes/clone/${CONFIG}`]: { projects: { keep: ['private'] } } });
    expect((await owner.site()).headlines).toEqual(['Open.']);
  });

  test('is named with the reason, and can be kept after its log has gone', async () => {
    const owner = trailWith(chatIn(FOLDER));
    for (const command of ['list', 'collect'])
      expect((await owner.do(command)).stderr).toMatch(/-\w{10} is withheld, because its chat was held in a private/);
    owner.remove('logs/a.jsonl');
    await owner.do('collect');
    expect(owner.committed() + (await owner.site()).text).not.toContain('SECRET');

    await owner.do('keep', 'plan');
    owner.git('init');
    owner.commit();
    const host = owner.clone();
    expect((await host.site({ paths: ['content'] })).text).toContain('SECRET talk.');
    host.configure({ keep: [] });
    expect((await host.site({ paths: ['content'] })).text).not.toContain('SECRET');
  });

  test('leaves a file that was collected earlier, and comes back with its folder', async () => {
    const owner = trailWith(chatIn('/home/kim/x'));
    await owner.do('collect');
    owner.write(chatIn(FOLDER));
    await owner.do('collect');
    owner.remove('logs/a.jsonl');
    expect(owner.committed() + (await owner.site()).text).not.toContain('SECRET');

    owner.configure({ projects: { keep: ['X'] } });
    await owner.do('collect');
    expect(owner.read(COLLECTED)).toContain('SECRET talk.');
  });

  test('gives nothing to a model, a suggestion or a search until its folder is kept', async () => {
    const owner = trailWith({ ...chatIn(FOLDER, CHOICE), 'model.mjs': MODEL, 'sent.txt': '' });
    const outputs = async () => [
      (await owner.do('suggest')).stdout,
      (await owner.do('search', 'SQLite', '--chats')).stdout,
      await owner.run('suggest', '--with', `node "${owner.cwd}/model.mjs"`, '--yes').then(() => owner.read('sent.txt')),
    ];
    expect((await outputs()).map((text) => text.includes('SQLite'))).toEqual([false, false, false]);
    expect((await owner.do('suggest')).stderr).toContain('held in a private folder are left out');
    owner.configure({ projects: { keep: ['private'] } });
    expect((await outputs()).map((text) => text.includes('SQLite'))).toEqual([true, true, true]);
  });
});

test.each([
  ['moves to a private folder', { text: 'More.', record: { cwd: '/home/kim/private/x' } }],
  ['gains a private tag', tag('Mine.', { private: 'true' })],
])('a suggestion does not come back from the store after its chat %s', async (_, turn) => {
  const owner = trailWith(chatIn('/home/kim/x', CHOICE));
  expect((await owner.do('suggest')).stdout).toContain('SECRET');
  owner.write(chatIn('/home/kim/x', [...CHOICE, turn]));
  expect((await owner.do('suggest')).stdout).not.toContain('SECRET');
  owner.remove('logs/a.jsonl');
  expect((await owner.do('suggest')).stdout).not.toContain('SECRET');
});

describe('a kept suggestion', () => {
  const saved = (aside) =>
    `**User:** ${aside}\n\n**Assistant:** ${CHOICE[1]}\n\n**User:** ${CHOICE[2]}\n\n**Assistant:** Yes.\n`;
  const LOG = { 'logs/a.jsonl': claudeLog(CHOICE) };
  const TEXT = { 'logs/a.md': saved('An ASIDE. Which is better?') };

  async function keptFrom(files) {
    const owner = trailWith(files);
    const [{ id }] = JSON.parse((await owner.do('suggest', '--format', 'json')).stdout).suggestions;
    await owner.do('keep', id);
    await owner.do('collect');
    expect(owner.read(COLLECTED)).toContain('SQLite suits you.');
    return owner;
  }

  test.each([
    [
      'moves to a private folder',
      LOG,
      { 'logs/a.jsonl': claudeLog([...CHOICE, { text: 'More.', record: { cwd: '/home/kim/private' } }]) },
    ],
    ['has its log moved to one', LOG, { 'logs/private/a.jsonl': LOG['logs/a.jsonl'] }],
    ['gains a mark', TEXT, { 'logs/a.md': `---\nprivate: true\n---\n${TEXT['logs/a.md']}` }],
  ])('is withheld when its chat %s, and stays so when the log is gone', async (_, before, after) => {
    const owner = await keptFrom(before);
    owner.remove(Object.keys(before)[0]);
    owner.write(after);
    expect((await owner.site()).text).not.toContain('SQLite');
    await owner.do('collect');
    owner.remove(Object.keys(after)[0]);
    expect(owner.committed() + (await owner.site()).text + (await owner.do('suggest')).stdout).not.toContain('SQLite');
  });

  test('keeps its own talk when another chat that opens alike is saved over its file', async () => {
    const owner = await keptFrom(TEXT);
    owner.write({ 'logs/a.md': TEXT['logs/a.md'].replaceAll('SQLite', 'OTHER') });
    const { text } = await owner.site();
    expect([text.includes('SQLite suits you.'), text.includes('OTHER')]).toEqual([true, false]);
  });

  test('is withheld when its own line is made private', async () => {
    const owner = await keptFrom(TEXT);
    owner.replace('logs/a.md', 'An ASIDE.', '<private>An ASIDE.</private>');
    owner.replace('logs/a.md', CHOICE[2], `Hm. <private>${CHOICE[2]}</private>`);
    await owner.do('collect');
    expect(owner.committed() + (await owner.site()).text).not.toMatch(/SECRET|ASIDE/);
  });

  test.each([
    ['its own line is corrected too', (text) => text.replace('An ASIDE. ', '').replace('app.', 'program.')],
    ['the messages after it move up', (text) => text.replace(/.*ASIDE.*\n\n.*\n\n/, '')],
  ])('loses text that is deleted from its chat, and gains none, when %s', async (_, edit) => {
    const chat = `**User:** Hello.\n\n**Assistant:** Hello.\n\n${TEXT['logs/a.md']}\n**User:** So.\n\n**Assistant:** LATER.\n`;
    const owner = await keptFrom({ 'logs/a.md': chat });
    owner.write({ 'logs/a.md': edit(chat) });
    await owner.do('collect');
    const { text, headlines } = await owner.site();
    expect(owner.committed() + text).not.toMatch(/ASIDE|LATER/);
    expect(headlines).toHaveLength(1);
  });

  test.each(['logs/a.md', 'logs/renamed/b.md'])(
    'is withheld in a clone when its chat gains a mark in %s',
    async (name) => {
      const first = await keptFrom(TEXT);
      first.git('init');
      first.commit();
      const owner = first.clone();
      owner.write({ 'notes/.keep': '', 'logs/.keep': '' });
      expect((await owner.do('list')).stdout).toContain('SQLite');
      owner.write({ [name]: `---\nprivate: true\n---\n${TEXT['logs/a.md']}` });
      expect((await owner.do('list')).stdout).not.toContain('SQLite');
    },
  );

  test("is withheld when its log moves to an excluded project's folder, and stays so when the log is gone", async () => {
    const owner = await keptFrom(LOG);
    owner.remove('logs/a.jsonl');
    owner.write({ 'logs/diary/a.jsonl': LOG['logs/a.jsonl'] });
    owner.configure({ projects: { exclude: ['diary'] } });
    await owner.do('collect');
    owner.remove('logs/diary');
    expect(owner.committed() + (await owner.site()).text).not.toContain('SQLite');
  });

  test('keeps its talk when only an earlier, shorter copy of its chat is left', async () => {
    const owner = await keptFrom(LOG);
    owner.write({ 'logs/a.jsonl': claudeLog(CHOICE.slice(0, 2)) });
    await owner.do('collect');
    expect(excerptOf(await owner.site(), "Let's go with SQLite for the SECRET app.").join()).toContain(CHOICE[2]);
  });

  test.each([
    ['is rewound and saved again', 'logs/a.md', ''],
    ['is deleted, and a private one opens alike', 'logs/b.md', '---\nprivate: true\n---\n'],
  ])('keeps its talk, and gains none, when its chat %s', async (_, name, mark) => {
    const owner = await keptFrom(TEXT);
    const before = owner.read(COLLECTED);
    owner.remove('logs/a.md');
    owner.write({ [name]: mark + TEXT['logs/a.md'].replace(CHOICE[2], 'My DIAGNOSIS came today.') });
    for (const _ of [1, 2]) await owner.do('collect');
    expect(owner.read(COLLECTED)).toBe(before);
  });

  test('keeps a line whose wikilink is published as its alias, beside a comment', async () => {
    const owner = await keptFrom({
      'logs/a.md': TEXT['logs/a.md'].replace('app.', 'app, see [[Plan|the plan]].\n<!-- Hm -->'),
    });
    const before = owner.committed();
    await owner.do('collect');
    expect([owner.committed(), before.includes('"gap"')]).toEqual([before, false]);
  });

  test('is withheld when its chat, which had a twin, is renamed and gains a mark', async () => {
    const owner = await keptFrom({
      ...TEXT,
      'logs/twin.md': '**User:** An ASIDE. Which is better?\n\n**Assistant:** No idea.\n',
    });
    for (const name of ['logs/a.md', 'logs/twin.md']) owner.remove(name);
    owner.write({ 'logs/b.md': `---\nprivate: true\n---\n${TEXT['logs/a.md']}` });
    expect((await owner.site()).text).not.toContain('SQLite');
  });

  test('loses the talk that is later made a comment', async () => {
    const owner = await keptFrom(TEXT);
    owner.write({ 'logs/a.md': saved('<private>An ASIDE.</private> Which is better?') });
    await owner.do('collect');
    const { text } = await owner.site();
    expect(text).toContain('SQLite suits you.');
    expect(owner.committed() + text).not.toContain('ASIDE');
  });
});
