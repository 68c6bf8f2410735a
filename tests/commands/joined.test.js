import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { newMachine } from '../support/assistant.js';
import { run, succeed } from '../support/cli.js';
import { writeFiles } from '../support/files.js';

const LOCAL = 'savepoint-trail.local.json';
const ADDED = '.savepoints/added.md';
const COLLECTED = 'content/collected.jsonl';

function at(cwd, machine) {
  const options = { cwd, env: machine.env };
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const output = async (...args) => (await succeed(args, options)).stdout.trim();
  return {
    cwd,
    read,
    do: (...args) => succeed(args, options),
    try: (...args) => run(args, options),
    add: (headline) => output('add', headline),
    listed: async (...paths) =>
      JSON.parse(await output('list', ...paths, '--format', 'json'))
        .savepoints.map(({ headline }) => headline)
        .sort(),
    setLocal: (keys) => writeFiles(cwd, { [LOCAL]: { ...JSON.parse(read(LOCAL)), ...keys } }),
    moveTo(name) {
      renameSync(cwd, join(cwd, '..', name));
      return at(join(cwd, '..', name), machine);
    },
  };
}

async function connected(machine, name, ...flags) {
  const repository = machine.repository(name);
  await repository.do('init', '--assistant', 'claude', ...flags);
  return { ...repository, ...at(repository.cwd, machine) };
}

async function joined(...names) {
  const machine = newMachine();
  const all = { machine, trail: at(machine.repository('trail').cwd, machine) };
  for (const name of names) all[name] = await connected(machine, name, '--join', '../trail');
  return all;
}

function cloneOf({ git, cwd }) {
  git('add', '-A');
  git('commit', '-m', 'Begin');
  const machine = newMachine();
  git('clone', cwd, join(machine.home, 'api'));
  return at(join(machine.home, 'api'), machine);
}

const refusal = (words) => ({ status: 1, stderr: expect.stringContaining(words) });

describe("a joined trail's rules", () => {
  test('stop the repository while the trail is away, and hold again in its new place', async () => {
    const { trail, api } = await joined('api');
    await trail.do('hide', await api.add('Drop Zorg.'));
    const moved = trail.moveTo('moved');
    expect(await api.try('build')).toMatchObject(refusal('--join FOLDER'));
    // A disk that is not mounted leaves an empty folder.
    mkdirSync(trail.cwd);
    expect(await api.try('hook', 'start')).toMatchObject({ ...refusal('is not there'), status: 0, stdout: '' });
    const rejoin = (folder) => api.try('init', '--assistant', 'claude', '--join', folder);
    expect((await rejoin(trail.cwd)).stderr).toContain('does not hold that trail');
    expect((await rejoin(moved.cwd)).status).toBe(0);
    await api.add('Cache in Redis.');
    expect([await api.listed(), await moved.listed()]).toEqual([['Cache in Redis.'], ['Cache in Redis.']]);
  });

  test('reach the committed files on both sides, can be lifted, and withhold nothing else', async () => {
    const { trail, api, web } = await joined('api', 'web');
    const [zorg, tabs] = [await api.add('Drop Zorg.'), await web.add('Indent with tabs.')];
    await api.do('collect', '--context', 'excerpt');
    await trail.do('collect', '--context', 'excerpt');
    await trail.do('hide', zorg);
    await api.add('Cache in Redis.');
    expect(api.read(ADDED) + api.read(COLLECTED)).toMatch(/^(?!.*Zorg).*Redis/s);
    expect([await web.listed(), await trail.listed()]).toEqual([
      ['Indent with tabs.'],
      ['Cache in Redis.', 'Indent with tabs.'],
    ]);
    await web.do('hide', tabs);
    await trail.do('keep', zorg);
    for (const text of [api.read(ADDED), api.read(COLLECTED), trail.read(COLLECTED)])
      expect(text).toMatch(/^(?!.*tabs).*Zorg/s);
  });

  test('outlast --remove and git clean, bind whoever reads the repository, and stop no teammate', async () => {
    const { machine, trail, api } = await joined('api');
    const zorg = await api.add('Drop Zorg.');
    await api.add('Bill Ann Smith monthly.');
    trail.setLocal({ mask: ['Ann Smith'] });
    await trail.do('hide', zorg);
    await api.do('collect', '--context', 'excerpt');
    const mate = cloneOf(api);
    await mate.add('Cache in Redis.');
    expect(await mate.listed()).toEqual(['Bill [masked] monthly.', 'Cache in Redis.']);

    writeFiles(api.cwd, { 'content/a.md': tag('Call Ann Smith.') });
    const masked = ['Bill [masked] monthly.', 'Call [masked].'];
    expect(await at(machine.repository('other').cwd, machine).listed(api.cwd)).toEqual(masked);
    await api.do('init', '--assistant', 'claude', '--remove');
    expect(await api.listed()).toEqual(masked);
    rmSync(join(api.cwd, LOCAL));
    expect(await api.listed()).toEqual(masked);
    rmSync(join(trail.cwd, LOCAL));
    expect(await api.try('list')).toMatchObject(refusal('some of those are missing'));
  });
});

test('what the trail collected stays when a repository leaves, unless its tag was deleted', async () => {
  const { trail, api, web } = await joined('web', 'api');
  await web.add('Indent with tabs.');
  await api.add('Cache in Redis.');
  await trail.do('collect', '--context', 'excerpt');
  trail.setLocal({ repositories: [api.cwd] });
  expect(await trail.listed()).toEqual(['Cache in Redis.', 'Indent with tabs.']);
  trail.setLocal({ repositories: [web.cwd] });
  writeFiles(web.cwd, { [ADDED]: '' });
  expect(await trail.listed()).toEqual(['Cache in Redis.']);
});

test("the first savepoint can be hidden without the next one's taking its place", async () => {
  const api = await connected(newMachine(), 'api');
  await api.do('hide', await api.add('Drop Zorg.'));
  const mate = cloneOf(api);
  for (const clone of [api, mate]) {
    await clone.do('add', 'Cache in Redis.', '--set', 'timestamp=2030-01-01');
    expect(clone.read(ADDED)).toContain('Redis');
  }
});

test('a renamed repository keeps its project, its chats and its place in the trail', async () => {
  const { machine, trail, api } = await joined('api');
  const chatIn = ({ cwd }, headline) =>
    writeFiles(join(machine.home, '.claude/projects', cwd.replace(/[^a-z\d]/gi, '-')), {
      'a.jsonl': claudeLog([`Before ${headline}`, tag(headline)], { cwd, session: headline }),
    });
  await api.add('Said first.');
  chatIn(api, 'Said second.');
  const backend = api.moveTo('backend');
  expect(await trail.try('build')).toMatchObject(refusal('"repositories"'));
  await backend.add('Said third.');
  chatIn(backend, 'Said fourth.');
  const server = backend.moveTo('server');
  await server.do('hook', 'save');
  rmSync(join(machine.home, '.claude'), { recursive: true });

  expect(server.read(ADDED).match(/project:\w+/g)).toEqual(['project:api', 'project:api']);
  for (const { stdout } of [await server.do('resume'), await trail.do('resume', 'api')])
    expect(new Set(stdout.match(/(?<=Said )\w+/g))).toEqual(new Set(['first', 'second', 'third', 'fourth']));
});

test('a clone under another name adds to the same project', async () => {
  const backend = await connected(newMachine(), 'back end');
  await backend.do('add', 'Said first.', '--set', 'context=It is simple.');
  const mate = cloneOf(backend);
  expect((await mate.do('init', '--assistant', 'claude')).stderr).toContain('Its project is "back end"');
  await mate.add('Said second.');
  expect((await mate.do('resume')).stdout).toMatch(/^(?=.*Said first)(?=.*Said second)/s);
  expect(mate.read(ADDED)).not.toContain('project:api');
});

test('a teammate is told what is missing, and init gives the owner back what git clean took', async () => {
  const api = await connected(newMachine(), 'api');
  await api.add('Keep orders in Postgres.');
  api.setLocal({ mask: ['Kim Larsen'] });
  await api.do('collect', '--context', 'excerpt');
  const mate = cloneOf(api);
  for (const event of ['start', 'save']) expect((await mate.do('hook', event)).stderr).toContain('init --assistant');

  expect((await mate.do('init', '--assistant', 'claude')).stderr).toMatch(/^One step is left(?!.*can now)/s);
  writeFiles(mate.cwd, { 'content/a.md': tag('One.') });
  expect((await mate.try('build')).stderr).toMatch(/^(?!.*last saw it).*missing here/s);

  rmSync(join(api.cwd, LOCAL));
  expect((await api.do('init', '--assistant', 'claude')).stderr).toContain('can now');
  expect(api.read(LOCAL)).toContain('Kim Larsen');
});

test('the trail builds a site of the repositories that have joined it', async () => {
  const { trail, api } = await joined('api');
  await api.add('Keep orders in Postgres.');
  await trail.do('build');
  expect(trail.read('dist/savepoints.json')).toContain('Keep orders in Postgres.');
});

test('a trail that has moved goes on, and tells its repositories', async () => {
  const { trail, api } = await joined('api');
  await trail.do('hide', await api.add('Drop Zorg.'));
  const moved = trail.moveTo('moved');
  await moved.add('Use SQLite.');
  expect([await moved.listed(), await api.listed()]).toEqual([['Use SQLite.'], []]);
});

test("a fault in a repository's file stops nothing that collect does in the trail", async () => {
  const { trail, api } = await joined('api');
  await api.add('Use SQLite.');
  writeFiles(api.cwd, { [COLLECTED]: '{"savepointTrail":"collected","version":99}\n' });
  writeFiles(trail.cwd, { 'logs/a.jsonl': claudeLog(['Well?', tag('Tin roof.')]) });
  expect(await trail.try('collect', 'logs', '--context', 'none')).toMatchObject(refusal(`${api.cwd} were not updated`));
  expect(trail.read('.git/info/exclude')).toContain('logs');
});
