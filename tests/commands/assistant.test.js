import { spawnSync } from 'node:child_process';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { storesOf } from '../../src/store/location.js';
import { claudeLog, tag } from '../support/archive.js';
import { idIn, newMachine } from '../support/assistant.js';
import { CLI, succeed } from '../support/cli.js';
import { folderWith, readTree, writeFiles } from '../support/files.js';

const nested = (hooks, event) => hooks[event].at(-1).hooks[0].command;
const inSpecificOutput = (output) => JSON.parse(output).hookSpecificOutput.additionalContext;
const HOOKS = {
  claude: ['.claude/settings.json', (hooks) => nested(hooks, 'SessionStart'), (output) => output],
  codex: ['.codex/hooks.json', (hooks) => nested(hooks, 'SessionStart'), inSpecificOutput],
  gemini: ['.gemini/settings.json', (hooks) => nested(hooks, 'SessionStart'), inSpecificOutput],
  cursor: [
    '.cursor/hooks.json',
    (hooks) => hooks.sessionStart[0].command,
    (output) => JSON.parse(output).additional_context,
  ],
  copilot: [
    '.github/hooks/savepoint-trail.json',
    (hooks) => hooks.sessionStart[0].bash,
    (output) => JSON.parse(output).additionalContext,
  ],
};
const workTree = ({ cwd }) =>
  Object.fromEntries(Object.entries(readTree(cwd)).filter(([name]) => !name.startsWith('.git/')));

async function connected(files, machine = newMachine(), name = 'shop', ...flags) {
  const repository = machine.repository(name, files);
  await repository.do('init', '--assistant', 'claude', ...flags);
  return { ...repository, machine, hooks: repository.json('.claude/settings.json').hooks };
}

describe('hooks', () => {
  const many = Array.from({ length: 400 }, (_, index) =>
    tag(`Keep “décision” ${index}.`, { project: 'shop', context: 'Because. '.repeat(9) }),
  );

  test.each(Object.entries(HOOKS))(
    '%s is given a brief of under 8 KB, in its own form',
    async (name, [file, commandIn, textIn]) => {
      const machine = newMachine();
      const shop = machine.repository('shop', { 'content/a.md': many.join('\n\n') });
      await shop.do('init', '--assistant', name);
      const start = () => shop.hook(commandIn(shop.json(file).hooks), { from: join(shop.cwd, 'src') }).stdout;
      const sizeAndText = (output) => [Buffer.byteLength(output) < 8000, textIn(output)];
      // A machine that is too busy gets no brief at first.
      await expect
        .poll(() => sizeAndText(start()), { timeout: 60_000 })
        .toEqual([true, expect.stringMatching(/Resume brief: shop.*décision/s)]);
      shop.git('add', '-A');
      expect(shop.git('diff', '--cached')).not.toMatch(new RegExp(`${machine.home}|main\\.js|ownLogs`));
    },
  );

  test("do nothing on a teammate's machine, and never fail", async () => {
    const shop = await connected({ 'content/a.md': tag('One.', { project: 'shop' }) });
    const commands = ['SessionStart', 'SessionEnd'].map((event) => nested(shop.hooks, event));
    const quiet = { status: 0, stdout: '', stderr: '' };
    for (const command of commands) expect(shop.hook(command, { more: { HOME: folderWith() } })).toMatchObject(quiet);
    for (const local of ['{ broken', '{}']) {
      writeFiles(shop.cwd, { 'savepoint-trail.local.json': local });
      for (const command of commands) expect(shop.hook(command)).toMatchObject(quiet);
    }
  });

  test('save the talk to the store, where it outlives its log, and only collect commits it', async () => {
    const shop = await connected();
    writeFiles(shop.logs, {
      'a.jsonl': claudeLog(['Why SQLite?', `One file.\n\n${tag('Use SQLite.', { id: 'sqlite' })}`], { cwd: shop.cwd }),
    });
    const before = workTree(shop);
    shop.hook(nested(shop.hooks, 'SessionEnd'));
    await expect
      .poll(() => existsSync(join(storesOf(shop.cwd)[0], 'saved-talk.jsonl')), { timeout: 60_000 })
      .toBe(true);
    rmSync(shop.logs, { recursive: true });
    expect(workTree(shop)).toEqual(before);
    expect((await shop.do('show', 'sqlite')).stdout).toContain('Why SQLite?');
    await shop.do('collect', '--context', 'excerpt');
    expect(workTree(shop)['content/collected.jsonl']).toContain('Why SQLite?');
    await shop.do('hide', 'sqlite');
    await shop.do('collect', '--context', 'excerpt', '--prune');
    expect(JSON.stringify(readTree(storesOf(shop.cwd)[0]))).not.toContain('Why SQLite?');
  });
});

describe('init', () => {
  const MINE = {
    'AGENTS.md': '# Rules\n\nBe brief.\n',
    '.claude/settings.json': `${JSON.stringify({ model: 'x', hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'date' }] }] } }, null, 2)}\n`,
    '.codex/config.toml': '# Mine.\n[mcp_servers.other]\ncommand = "x"\n',
  };

  test('merges into what is there, keeps AGENTS.md in force, and takes it all out again', async () => {
    const shop = newMachine().repository('shop', MINE);
    for (const name of Object.keys(HOOKS)) await shop.do('init', '--assistant', name);
    expect(workTree(shop)['CLAUDE.md']).toMatch(/^@AGENTS\.md\n/);
    expect(shop.json('.claude/settings.json').hooks.SessionStart).toHaveLength(2);
    await shop.do('init', '--assistant', 'claude', '--remove');
    expect(workTree(shop)['.mcp.json']).toContain('savepoint-trail');
    for (const name of Object.keys(HOOKS)) await shop.do('init', '--assistant', name, '--remove');
    const { '.gitignore': _, ...left } = workTree(shop);
    expect(left).toEqual(MINE);
  });

  test("reads only this repository's chats, also from a subfolder and among every project's", async () => {
    const shop = await connected();
    await shop.do('init', '--assistant', 'codex');
    const chat = (headline, cwd) => claudeLog(['Hello.', tag(headline)], { cwd, session: headline });
    writeFiles(`${shop.logs}-src`, { 'a.jsonl': chat('Below.', join(shop.cwd, 'src')) });
    writeFiles(`${shop.logs}-old`, { 'b.jsonl': chat('Namesake.', `${shop.cwd}-old`) });
    writeFiles(join(shop.machine.home, '.codex/sessions'), {
      'c.jsonl': chat('Own.', shop.cwd),
      'd.jsonl': chat('Other.', '/srv/diary'),
    });
    const { savepoints } = JSON.parse((await shop.do('list', '--format', 'json')).stdout);
    expect(savepoints.map(({ headline }) => headline).sort()).toEqual(['Below.', 'Own.']);
  });
});

describe('the server', () => {
  test('keeps one memory from a subfolder, a worktree and the home folder, and refuses where it cannot tell', async () => {
    const shop = await connected();
    const { home } = shop.machine;
    shop.git('add', '-A');
    shop.git('commit', '-m', 'Begin');
    shop.git('worktree', 'add', '../feature');
    const starts = [[join(shop.cwd, 'src')], [join(shop.cwd, '../feature')], [home, { CLAUDE_PROJECT_DIR: shop.cwd }]];
    for (const [index, start] of starts.entries())
      await (await shop.server(...start))('add_savepoint', { headline: `Number ${index}.` });
    expect((await shop.do('resume')).stdout.match(/Number \d/g)).toHaveLength(3);

    const lost = await shop.server(home);
    expect(await lost('add_savepoint', { headline: 'Lost.', project: 'shop' })).toContain('cannot tell which project');
    expect(await lost('resume_project')).toContain('no savepoints yet');
    expect(existsSync(join(home, '.savepoints'))).toBe(false);
  });

  test('serves its own folder, and only its own project from outside, unless it is told otherwise', async () => {
    const machine = newMachine();
    const shop = machine.repository('shop', {
      'content/a.md': tag('Inside.', { project: 'billing' }),
      'savepoint-trail.config.json': { sources: ['content', '~/logs'] },
    });
    writeFiles(machine.home, {
      'logs/a.jsonl': claudeLog(['Hello.', tag('Ours.')], { cwd: shop.cwd, session: 'a' }),
      'logs/b.jsonl': claudeLog(['Hello.', tag('Theirs.')], { cwd: '/srv/diary', session: 'b' }),
    });
    const projects = async (...flags) =>
      (await (await machine.server(flags, shop.cwd))('list_projects')).match(/(?<=> )\w+(?=:)/g).sort();
    expect(await projects()).toEqual(['billing', 'shop']);
    expect(await projects('--project', 'diary')).toEqual(['diary']);
    expect(await projects('--all-projects')).toEqual(['billing', 'diary', 'shop']);
  });

  describe('beside another repository of the same name', () => {
    const chat = (headline, cwd, fields) => claudeLog(['Hello.', tag(headline, fields)], { cwd, session: headline });
    const servedIn = async (machine, cwd) => {
      const brief = await (await machine.server([], cwd))('resume_project');
      const { stdout } = await succeed(['hook', 'start'], { cwd, env: machine.env });
      return [brief, stdout].map((text) => [...new Set(text.match(/(?<=Said )\w+/g))].sort().join());
    };

    test('serves its clones, its former place and notes that name it, and withholds the rest', async () => {
      const machine = newMachine();
      const config = { 'savepoint-trail.config.json': { sources: ['~/logs', '~/code/oss'] } };
      const api = await connected(config, machine, 'before/api');
      await succeed(['add', 'Said here.', api.cwd], { cwd: api.cwd, env: machine.env });
      const clone = machine.repository('again/api');
      const other = machine.repository('oss/api', { 'docs/a.md': tag('Said inNote.', { project: 'api' }) });
      api.git('remote', 'add', 'origin', 'git@example.org:work/api.git');
      clone.git('remote', 'add', 'origin', 'https://example.org/work/api');
      other.git('remote', 'add', 'origin', 'https://example.org/oss/api');
      writeFiles(machine.home, {
        'logs/a.jsonl': chat('Said before.', api.cwd),
        'logs/b.jsonl': chat('Said again.', clone.cwd),
        'logs/c.jsonl': chat('Said elsewhere.', other.cwd),
        'logs/d.jsonl': chat('Said below.', join(other.cwd, 'src'), { project: 'api' }),
        'logs/e.jsonl': chat('Said gone.', '/srv/api'),
        'logs/api/f.md': tag('Said named.', { project: 'api' }),
      });
      const moved = join(machine.home, 'api');
      renameSync(api.cwd, moved);
      expect(await servedIn(machine, moved)).toEqual(Array(2).fill('again,before,here,named'));
    });

    test('withholds what was collected from it, when its logs are gone', async () => {
      const machine = newMachine();
      const config = { 'savepoint-trail.config.json': { sources: ['~/trail/content'] } };
      const api = await connected(config, machine, 'work/api');
      const trail = join(machine.home, 'trail');
      writeFiles(trail, {
        'logs/a.jsonl': chat('Said here.', api.cwd),
        'logs/b.jsonl': chat('Said elsewhere.', join(machine.home, 'code/oss/api')),
      });
      await succeed(['collect', 'logs', '--context', 'excerpt'], { cwd: trail, env: machine.env });
      rmSync(join(trail, 'logs'), { recursive: true });
      expect(await servedIn(machine, api.cwd)).toEqual(['here', 'here']);
    });
  });

  test('lets the model keep the memory true', async () => {
    const call = await (await connected()).server();
    expect(await call('search_savepoints', { query: 'orders' })).toContain('no savepoints yet');
    const first = {
      headline: 'Keep customer orders in a Mongo database.',
      importance: 'high',
      confidence: 'provisional',
    };
    const ids = (await Promise.all([call('add_savepoint', first), call('add_savepoint', first)])).map(idIn);
    expect(ids[1]).toBe(ids[0]);
    expect(await call('add_savepoint', { headline: 'Refused.', supersedes: 'deadbeef' })).toContain(
      'names no savepoint',
    );
    await call('add_savepoint', { headline: 'Paint the logo red.' });

    const answer = await call('add_savepoint', { headline: 'Keep customer orders in a SQLite database.' });
    expect(answer).toContain(`link_savepoints.\nSavepoint ${ids[0]}`);
    await call('link_savepoints', { id: idIn(answer), supersedes: ids[0] });
    expect(await call('get_savepoint', { id: ids[0] })).toMatch(/Status: superseded.*Confidence: provisional/s);
    const brief = await call('resume_project', { topic: 'sqlite' });
    expect([/SQLite/.test(brief), /logo|Refused/.test(brief)]).toEqual([true, false]);
    expect(await call('search_savepoints', { query: 'why is the logo that colour' })).toMatch(
      /^The closest savepoints.*logo red/s,
    );
  });
});

test("a joined repository obeys the trail's choices, and sees of the others only what replaces its own", async () => {
  const machine = newMachine();
  const trail = machine.repository('trail');
  const [shop, api] = [
    await connected({}, machine, 'shop', '--join', '../trail'),
    await connected({}, machine, 'api', '--join', trail.cwd),
  ];
  const add = async (repository, ...args) => (await repository.do('add', ...args)).stdout.trim();
  const [stale, hidden] = [await add(shop, 'Poll the orders.'), await add(shop, 'Sue Contoso.')];
  const revision = tag('Push the orders.', { supersedes: stale, timestamp: '2099-01-01' });
  writeFiles(api.logs, { 'a.jsonl': claudeLog(['Their talk.', revision, tag('Unrelated.')], { cwd: api.cwd }) });
  await trail.do('hide', hidden);
  expect((await trail.do('list')).stdout).toMatch(/^(?=.*Poll the)(?=.*Push the)(?=.*Unrelated)/s);
  expect(workTree(trail)['.savepoints/added.md']).toBeUndefined();

  const call = await shop.server();
  const answer = await call('get_savepoint', { id: stale });
  const [, successor] = /superseded by (\S+)\./.exec(answer);
  const seen = [
    answer,
    await call('get_savepoint', { id: successor, before: 5 }),
    await call('search_savepoints', { query: 'orders' }),
    (await shop.do('resume')).stdout,
  ];
  for (const text of seen)
    expect([/Push the orders/.test(text), /Their talk|Unrelated|Contoso/.test(text)]).toEqual([true, false]);
  expect(await call('search_savepoints', { query: 'unrelated talk sue' })).toContain('No savepoint matches');
  expect((await shop.do('list')).stdout).toMatch(/^(?!.*(?:Contoso|Unrelated)).*superseded/s);
  expect((await shop.do('show', stale)).stdout).toContain('Push the orders');
});

test("beside other projects' chats, what is added is still committed, and their talk is not saved", async () => {
  const shop = await connected({ 'savepoint-trail.config.json': { sources: ['~/logs'] }, '../../logs/.keep': '' });
  writeFiles(shop.machine.home, {
    'logs/a.jsonl': claudeLog(['Their talk.', tag('Theirs.')], { cwd: '/srv/diary', session: 'a' }),
  });
  writeFiles(shop.logs, { 'b.jsonl': claudeLog(['Our talk.', tag('Ours.')], { cwd: shop.cwd, session: 'b' }) });
  await (await shop.server())('add_savepoint', { headline: 'Bake at five.' });
  expect(workTree(shop)['.savepoints/added.md']).toContain('Bake at five.');
  await shop.do('hook', 'save');
  expect(JSON.stringify(readTree(storesOf(shop.cwd)[0])).match(/\w+ talk\./g)).toEqual(['Our talk.']);
});

test("a worktree's chats are still the repository's when it has been removed", async () => {
  const shop = await connected();
  shop.git('commit', '--allow-empty', '-m', 'Begin');
  shop.git('worktree', 'add', '../feature');
  const cwd = join(shop.cwd, '../feature');
  await shop.do('list');
  writeFiles(join(shop.logs, '..', cwd.replace(/[^a-z\d]/gi, '-')), {
    'a.jsonl': claudeLog(['Hello.', tag('On a branch.')], { cwd }),
  });
  shop.git('worktree', 'remove', cwd);
  expect((await shop.do('list')).stdout).toContain('On a branch.');
});

test('what is added in the shell of a worktree is known in both, and outlives the worktree', async () => {
  const shop = await connected();
  shop.git('add', '-A');
  shop.git('commit', '-m', 'Begin');
  shop.git('worktree', 'add', '../feature');
  const inWorktree = { cwd: join(shop.cwd, '../feature'), env: shop.machine.env };
  await succeed(['add', 'Use SQLite.'], inWorktree);
  expect((await succeed(['list'], inWorktree)).stdout).toContain('Use SQLite.');
  shop.git('worktree', 'remove', '../feature');
  expect((await shop.do('resume', 'shop')).stdout).toContain('Use SQLite.');
});

test("a joined repository's server ends when its input does", async () => {
  const machine = newMachine();
  machine.repository('trail');
  const shop = await connected({}, machine, 'shop', '--join', '../trail');
  await connected({}, machine, 'api', '--join', '../trail');
  const options = { cwd: shop.cwd, env: machine.env, input: '', timeout: 60_000 };
  expect(spawnSync(process.execPath, [CLI, 'mcp'], options).status).toBe(0);
});

test('in a worktree, commands know what the server has added, and a hide of it outlives the worktree', async () => {
  const shop = await connected();
  shop.git('add', '-A');
  shop.git('commit', '-m', 'Begin');
  shop.git('worktree', 'add', '../feature');
  const inWorktree = { cwd: join(shop.cwd, '../feature'), env: shop.machine.env };
  const answer = await (await shop.server(inWorktree.cwd))('add_savepoint', { headline: 'Secret plan.' });
  const [id] = /\d{4}-\d\d-\d\d-[\da-f]{10}/.exec(answer);
  expect((await succeed(['show', id], inWorktree)).stdout).toContain('Secret plan.');
  await succeed(['hide', id], inWorktree);
  expect((await succeed(['list'], inWorktree)).stdout).not.toContain('Secret');
  shop.git('worktree', 'remove', '--force', '../feature');
  shop.git('branch', '-D', 'feature');
  expect((await shop.do('list')).stdout).not.toContain('Secret');
});
