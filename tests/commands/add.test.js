import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tag } from '../support/archive.js';
import * as bundled from '../support/cli.js';
import { folderWith, readTree } from '../support/files.js';
import { run, succeed } from '../support/in-process.js';

const listIn = async (cwd) => JSON.parse((await succeed(['list', '--format', 'json'], { cwd })).stdout).savepoints;

test("from an empty folder, several at once all reach a built site under the folder's project", async () => {
  const cwd = join(folderWith({ 'orchard/.keep': '' }), 'orchard');
  const headlines = ['Sow in May.', 'Prune in <!-- winter />', 'Water at dusk.'];
  const ids = await Promise.all(headlines.map(async (text) => (await bundled.succeed(['add', text], { cwd })).stdout));
  await bundled.succeed(['build'], { cwd });

  const { savepoints } = JSON.parse(readTree(cwd)['dist/savepoints.json']);
  expect(ids.map((line) => savepoints.find(({ id }) => `${id}\n` === line))).toMatchObject(
    headlines.map((headline) => ({ headline, project: 'orchard', protocolVersion: '3.2' })),
  );
});

test('it says what a revision seems to revise, and takes a short id for supersedes', async () => {
  const cwd = folderWith({
    'notes/a.md': tag('Keep the orders in Postgres.', {
      project: 'shop',
      keywords: 'database',
      timestamp: '2020-01-01',
    }),
    'savepoint-trail.config.json': { sources: ['notes'] },
  });
  const [{ id: old }] = await listIn(cwd);
  const add = (...args) =>
    succeed(['add', 'Keep the orders in SQLite instead of Postgres.', '--project', 'shop', ...args], { cwd });

  const guessed = await add('--set', 'function=revision', '--set', 'keywords=database');
  expect(guessed.stderr).toContain(`It looks like a revision of ${old}`);
  expect((await add('--set', `supersedes=${old.slice(-6)}`)).stderr).toContain(`It supersedes ${old}`);
  expect((await listIn(cwd))[0].status).toBe('superseded');
});

test.each([
  [[' '], 'The headline is empty.'],
  [['Use', 'Redis'], 'Put the whole headline in quotes.'],
  [['One.', '--set', 'context'], 'Give a field and its value'],
  [['One.', '--set', 'timestamp=soon'], 'cannot be read'],
])('%j is refused, and nothing is written', async (args, message) => {
  const cwd = folderWith();
  expect(await run(['add', ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(readTree(cwd)).toEqual({});
});
