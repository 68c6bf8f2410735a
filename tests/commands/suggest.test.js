import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { storesOf } from '../../src/store/location.js';
import { claudeLog, tag } from '../support/archive.js';
import * as bundled from '../support/cli.js';
import { folderWith, readTree, writeFiles } from '../support/files.js';
import { succeed } from '../support/in-process.js';
import { excerptOf, loadFolder } from '../support/pipeline.js';
import { WRITERS } from '../support/writers.js';

const filler = ['Far away.', 'One.', 'Two.', 'Three.', 'Four.', 'Five.'];
const talk = [...filler, 'Which database?', 'One file is easy to copy.', "OK, let's go with SQLite.", 'Good choice.'];
const jsonOf = async (cwd, ...args) => JSON.parse((await succeed([...args, '--format', 'json'], { cwd })).stdout);
const suggested = async (cwd, ...args) => (await jsonOf(cwd, 'suggest', 'logs', ...args)).suggestions;

test('a suggestion is published only once it is kept, and then outlives its log with its excerpt', async () => {
  const cwd = folderWith({ 'logs/a.jsonl': claudeLog(talk) });
  expect(await succeed(['list', 'logs'], { cwd })).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('savepoint-trail suggest'),
  });
  const [suggestion, ...others] = await suggested(cwd);
  expect([suggestion, others]).toEqual([
    {
      id: expect.stringMatching(/^2026-03-14-/),
      headline: "Let's go with SQLite.",
      timestamp: '2026-03-14T09:00:08Z',
      reason: "The author wrote “let's go with”.",
      path: join('logs', 'a.jsonl'),
      line: 9,
    },
    [],
  ]);
  expect(Object.keys(readTree(cwd))).toEqual(['logs/a.jsonl']);

  await succeed(['keep', suggestion.id.slice(-6), 'logs'], { cwd });
  expect(await suggested(cwd)).toEqual([]);
  rmSync(join(cwd, 'logs'), { recursive: true });
  await bundled.succeed(['build', '--context', 'excerpt', '--strict'], { cwd });
  const files = readTree(cwd);
  expect(JSON.parse(files['dist/savepoints.json']).savepoints).toMatchObject([
    { id: suggestion.id, project: 'garden', position: { depth: 9 } },
  ]);
  expect(files[`dist/savepoints/${suggestion.id}/index.html`]).toMatch(/One file is easy to copy.*Good choice/s);
  expect(JSON.stringify(files)).not.toContain('Far away.');

  writeFiles(cwd, { 'savepoint-trail.config.json': { keep: [] } });
  expect((await jsonOf(cwd, 'list')).savepoints).toEqual([]);
});

describe('the talk of a kept suggestion', () => {
  const [KEPT, CONFIG] = ['.savepoints/kept.jsonl', 'savepoint-trail.config.json'];
  const twoChats = (config) =>
    folderWith({
      'logs/a.jsonl': claudeLog(talk, { session: 'a' }),
      'logs/b.jsonl': claudeLog(["We'll stick with plain HTML.", 'No build step.'], { session: 'b' }),
      [CONFIG]: config,
    });

  test.each([[{}], [{ context: 'none' }]])('waits in the store under %j, until a level is chosen', async (config) => {
    const cwd = twoChats(config);
    const ids = (await suggested(cwd)).map(({ id }) => id);
    for (const id of ids) expect((await succeed(['keep', id, 'logs'], { cwd })).stderr).toContain('waits in the');
    for (const name of ['a', 'b']) rmSync(join(cwd, `logs/${name}.jsonl`));
    await succeed(['edit', ids[0], '--set', 'keywords=web'], { cwd });
    expect(JSON.stringify(readTree(cwd))).not.toMatch(/Good choice|No build step/);

    await succeed(['collect', '--context', 'excerpt'], { cwd });
    expect(readTree(cwd)[KEPT]).toContain('Good choice');
    expect(readTree(cwd)[KEPT]).toContain('No build step');
  });

  test('stays in the file once it is there, while that of a later one waits', async () => {
    const cwd = twoChats({ context: 'excerpt' });
    const [sqlite, html] = (await suggested(cwd)).map(({ id }) => id);
    expect((await succeed(['keep', sqlite, 'logs'], { cwd })).stderr).toContain('Read it before you commit it');
    writeFiles(cwd, { [CONFIG]: { keep: [sqlite] } });
    await succeed(['keep', html, 'logs'], { cwd });
    expect(readTree(cwd)[KEPT]).toContain('Good choice');
    expect(readTree(cwd)[KEPT]).not.toContain('No build step');
    expect((await succeed(['show', html], { cwd })).stdout).toContain('No build step');
  });
});

describe('an open suggestion whose log is gone', () => {
  const later = [
    ...filler.slice(1),
    'Mail ada@example.org.',
    "We'll stick with plain HTML.",
    'No build step.',
    ...filler,
  ];
  const stored = (cwd) => JSON.stringify(readTree(storesOf(cwd)[0]));

  async function shownOnce(beforeDeleting) {
    const cwd = folderWith({ 'logs/a.jsonl': claudeLog([...talk, ...later], { cwd: '/srv/diary/garden' }) });
    const command = (...args) => succeed([...args, 'logs'], { cwd });
    const [html, sqlite] = await suggested(cwd);
    await beforeDeleting?.(command, sqlite);
    rmSync(join(cwd, 'logs/a.jsonl'));
    return { cwd, command, html, sqlite };
  }

  test('is still suggested, as it was reworded, and is kept with its place and its talk', async () => {
    const { cwd, command, html, sqlite } = await shownOnce((run, { id }) =>
      run('edit', id, '--set', 'headline=A file.'),
    );
    expect(await suggested(cwd)).toEqual([
      { ...html, line: null },
      { ...sqlite, headline: 'A file.', line: null },
    ]);
    expect((await command('list')).stdout).toBe('');
    expect(stored(cwd)).not.toMatch(/Far away|ada@/);

    await command('keep', sqlite.id);
    expect(await suggested(cwd)).toMatchObject([{ id: html.id }]);
    expect((await jsonOf(cwd, 'list')).savepoints).toMatchObject([
      { id: sqlite.id, headline: 'A file.', project: 'garden', position: { depth: 9 } },
    ]);
    expect((await command('show', sqlite.id)).stdout).toMatch(
      /easy to copy.*SQLite\.\s+\[This savepoint\].*Good choice/s,
    );
  });

  test('takes no talk from one of its chat that was kept before it was seen', async () => {
    const cwd = folderWith({ 'logs/a.jsonl': claudeLog([...talk, ...later]) });
    await succeed(['add', 'A file.', '--at', 'logs/a.jsonl:1'], { cwd });
    const [html] = await suggested(cwd);
    rmSync(join(cwd, 'logs/a.jsonl'));
    await succeed(['keep', html.id, 'logs'], { cwd });
    const { savepoints } = await jsonOf(cwd, 'list');
    expect((await succeed(['show', savepoints[0].id], { cwd })).stdout).toContain('Far away.');
    expect((await succeed(['show', html.id], { cwd })).stdout).toContain('No build step.');
  });

  test.each([
    [{ mask: ['plain HTML'] }, ["We'll stick with [masked].", "Let's go with SQLite."]],
    [{ projects: { exclude: ['diary'] } }, []],
    [{ exclude: ['a.jsonl'] }, []],
  ])('obeys %j', async (config, headlines) => {
    const { cwd } = await shownOnce();
    writeFiles(cwd, { 'savepoint-trail.config.json': config });
    expect((await suggested(cwd)).map(({ headline }) => headline)).toEqual(headlines);
  });

  test('can be hidden, is not offered for other paths, and is erased by pruning', async () => {
    const { cwd, command, html, sqlite } = await shownOnce();
    await command('hide', sqlite.id);
    expect(await suggested(cwd)).toMatchObject([{ id: html.id }]);
    writeFiles(cwd, { 'other/a.md': tag('Elsewhere.') });
    expect((await jsonOf(cwd, 'suggest', 'other')).suggestions).toEqual([]);
    await command('collect', '--context', 'excerpt', '--prune', 'other');
    expect(stored(cwd)).not.toMatch(/SQLite|HTML/);
  });
});

test('one that is kept from a chat with no times passes a strict check', async () => {
  const cwd = folderWith({ 'logs/a.md': "**User:** OK, let's go with SQLite.\n\n**Assistant:** Good choice.\n" });
  await succeed(['keep', (await suggested(cwd))[0].id, 'logs'], { cwd });
  expect((await jsonOf(cwd, 'check', 'logs', '--strict')).findings.map(({ rule }) => rule)).not.toContain(
    'missing-field',
  );
});

test('kept ones take their places in a chat that also has a tag, and a dismissed one stays away', async () => {
  const later = ["We'll stick with plain HTML.", 'Fine.', ...filler, "Let's call it Larder.", 'Fine.'];
  const cwd = folderWith({ 'logs/a.jsonl': claudeLog(['Begin.', tag('Start small.'), ...talk, ...later]) });
  const [larder, html, sqlite] = await suggested(cwd);
  for (const { id } of [sqlite, html]) await succeed(['keep', id, 'logs'], { cwd });
  await succeed(['hide', larder.id, 'logs'], { cwd });

  expect(await suggested(cwd)).toEqual([]);
  expect((await succeed(['check', 'logs', '--strict'], { cwd })).stdout).toContain('Checked 3 savepoints');
  const { stdout } = await succeed(['show', sqlite.id, 'logs', '--after', '2'], { cwd });
  expect(stdout).toMatch(/go with SQLite\.\s+\[This savepoint\].*plain HTML\.\s+\[Savepoint /s);
});

test('suggestions are withheld and masked as savepoints are, in chats of any kind', async () => {
  const cwd = folderWith({
    'logs/a.jsonl': claudeLog(["Let's go with ada@example.org as the sender."], { session: 'a' }),
    'logs/b.jsonl': claudeLog(["Let's go with PRIVATE."], { session: 'b', cwd: '/srv/diary' }),
    'logs/c.jsonl': claudeLog(["Let's go with SECRET.", 'Fine.', tag('Own.', { publish: 'false' })], { session: 'c' }),
    'logs/d.md': "**User:** I've decided to sell the van.\n\n**Assistant:** Noted.",
    'logs/e.md': "---\nprivate: true\n---\n**User:** I've decided to be PRIVATE.\n\n**Assistant:** Noted.",
    'logs/note.md': "I've decided to write a note, which is no chat.",
  });
  expect((await suggested(cwd, '--exclude-project', 'diary')).map(({ headline }) => headline)).toEqual([
    "Let's go with [masked] as the sender.",
    "I've decided to sell the van.",
  ]);
});

describe('collecting', () => {
  const KEPT = '.savepoints/kept.jsonl';

  /** A chat with a tag just before a kept suggestion, both collected. */
  async function collected(prose = '') {
    const cwd = folderWith({
      'logs/a.jsonl': claudeLog([
        'Ask Contoso.',
        prose + tag('Start small.', { id: 'small' }),
        'Near.',
        'Hm.',
        ...talk.slice(-2),
      ]),
      'logs/b.md': tag('Elsewhere.'),
    });
    const command = (...args) => succeed(args, { cwd });
    const collect = (...flags) => command('collect', 'logs', '--context', 'excerpt', ...flags);
    const [{ id }] = await suggested(cwd);
    await command('keep', id, 'logs');
    await collect();
    return { cwd, id, before: readTree(cwd)[KEPT], command, collect };
  }

  test('adds nothing to the kept file', async () => {
    const { cwd, before, collect } = await collected('Why not.\n\n');
    await collect();
    rmSync(join(cwd, 'logs/a.jsonl'));
    await collect();
    expect(readTree(cwd)[KEPT]).toBe(before);
  });

  test('gives a host, which has no logs, the excerpts and the one branch that the logs give', async () => {
    const { cwd, id } = await collected('Why not.\n\n');
    const shown = async (...paths) => {
      const { archive, trail } = await loadFolder(cwd, { sources: paths });
      const excerpts = ['Start small.', trail.byId.get(id).headline].map((name) => excerptOf({ archive, trail }, name));
      return [
        excerpts,
        [...archive.conversations.values()].flatMap(({ messages }) => messages.map(({ parent }) => parent)),
      ];
    };
    const fromLogs = await shown('logs');
    expect(fromLogs[0][0]).toEqual(['Ask Contoso.', 'Why not.\n\n[savepoint]', 'Near.']);
    expect(await shown('content')).toEqual(fromLogs);
    expect(await shown('.savepoints', 'content')).toEqual(fromLogs);
  });

  const configure = (cwd, config) => writeFiles(cwd, { 'savepoint-trail.config.json': config });
  test.each([
    ['a hidden suggestion', 'SQLite', 0, ({ command, id }) => command('hide', id)],
    ['one that is no longer in "keep"', 'SQLite', 0, ({ cwd }) => configure(cwd, {})],
    ['a hidden suggestion whose log is there', 'SQLite', 0, ({ command, id }) => command('hide', id), true],
    [
      'an edited headline',
      "Let's go with SQLite",
      1,
      ({ command, id }) => command('edit', id, '--set', 'headline=Use a file.'),
    ],
    ['the talk around a hidden tag', 'Near.', 1, ({ command }) => command('hide', 'small')],
    ['a masked word', 'Contoso', 1, ({ cwd, id }) => configure(cwd, { keep: [id], mask: ['contoso'] })],
  ])('takes %s out of the kept file', async (_, words, left, change, needsLog) => {
    const space = await collected();
    const { cwd, before, collect } = space;
    if (!needsLog) rmSync(join(cwd, 'logs/a.jsonl'));
    expect(before).toContain(words);
    await change(space);
    const changed = readTree(cwd)[KEPT];
    await collect('--dry-run');
    expect(readTree(cwd)[KEPT]).toBe(changed);

    const { stderr } = await collect();
    expect(readTree(cwd)[KEPT].match(/"type":"savepoint"/g) ?? []).toHaveLength(left);
    expect(stderr).not.toContain('withheld-after-collecting');
    expect(readTree(cwd)[KEPT]).not.toContain(words);
    expect(readTree(cwd)['content/collected.jsonl']).not.toContain(words);
    expect((await jsonOf(cwd, 'check', '--strict')).findings).not.toContainEqual(
      expect.objectContaining({ severity: 'warning' }),
    );
  });
});

test("a saved page of Gemini's activity gives suggestions", async () => {
  const [name, page] = WRITERS['Gemini Takeout, as a page'].write(talk.slice(-2), '');
  expect(await suggested(folderWith({ [`logs/${name}`]: page }))).toMatchObject([
    { headline: "Let's go with SQLite." },
  ]);
});

test('an option that was picked and a plan that was approved are suggested, from the records of tools', async () => {
  const question = 'Which store should hold the sessions?';
  const records = [
    ['user', 'Add logins.'],
    ['assistant', [{ type: 'text', text: 'One thing first.' }]],
    ['assistant', [{ type: 'tool_use', name: 'AskUserQuestion', input: {} }]],
    [
      'user',
      [{ type: 'tool_result', content: 'Answered.' }],
      {
        questions: [{ question, options: [{ label: 'Redis (Recommended)' }] }],
        answers: { [question]: 'Redis (Recommended)' },
      },
    ],
    [
      'assistant',
      [{ type: 'tool_use', name: 'ExitPlanMode', input: { plan: '# Plan: Log in by link\n\nPasswords get lost.' } }],
    ],
    ['user', [{ type: 'tool_result', content: 'User has approved your plan. You can now start coding.' }]],
    ['assistant', [{ type: 'tool_use', name: 'ExitPlanMode', input: { plan: '# Plan: Refused' } }]],
    ['user', [{ type: 'tool_result', is_error: true, content: 'Rejected.' }]],
  ].map(([type, content, toolUseResult], index) =>
    JSON.stringify({
      type,
      uuid: `u${index}`,
      parentUuid: index ? `u${index - 1}` : null,
      sessionId: 's',
      timestamp: `2026-03-14T09:00:0${index}Z`,
      message: { role: type, content },
      toolUseResult,
    }),
  );
  const cwd = folderWith({ 'logs/a.jsonl': records.join('\n') });
  expect(await suggested(cwd)).toMatchObject([
    { headline: 'Log in by link', context: 'Passwords get lost.' },
    { headline: `${question} Redis` },
  ]);
  expect((await succeed(['suggest', 'logs'], { cwd })).stderr).toMatch(/--with.*far more/);
});

test.each([
  [['suggest']],
  [['suggest', '--with', `echo '{"decisions":[]}'`, '--yes']],
  [['search', 'SQLite', '--chats']],
])('%j names a damaged chat that has no tag', async (command) => {
  const cwd = folderWith({
    'logs/a.jsonl': claudeLog(talk).replace(/.{20}\n/, '\n'),
    'logs/export.zip': 'PK\x03\x04 and no more',
    'logs/settings.json': '{ "not": "a chat", }',
  });
  const { stderr } = await succeed([...command, 'logs'], { cwd });
  expect(stderr).toMatch(/^logs.a\.jsonl:1: .*\[bad-line\]$/m);
  expect(stderr).toMatch(/^logs.export\.zip: .*\[broken-archive\]$/m);
  expect(stderr).not.toContain('settings.json');
});

test('a suggestion that was dismissed while its message had no time stays dismissed', async () => {
  const cwd = folderWith({
    'logs/a.jsonl': claudeLog(talk)
      .replace(/"timestamp":"[^"]+",?/g, '"x":0,')
      .replaceAll(',}', '}'),
  });
  const [{ id }] = await suggested(cwd);
  expect(id).toMatch(/^undated-/);
  writeFiles(cwd, { 'logs/a.jsonl': claudeLog(talk), 'savepoint-trail.config.json': { dismissed: [id] } });
  expect(await suggested(cwd)).toEqual([]);
});
