import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tag } from '../support/archive.js';
import { run, succeed } from '../support/cli.js';
import { folderWith, projectRoot } from '../support/files.js';
import * as inProcess from '../support/in-process.js';

const cwd = folderWith({ 'content/a.md': tag('One.') });

test('--version prints the version', async () => {
  const { version } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
  expect((await succeed(['--version'])).stdout).toBe(`${version}\n`);
});

test.each([
  'build',
  'serve',
  'list',
  'search',
  'show',
  'resume',
  'check',
  'collect',
  'init',
  'add',
  'mcp',
  'hide',
  'keep',
  'edit',
  'link',
  'suggest',
])('%s --help shows examples', async (name) => {
  expect((await inProcess.succeed([name, '--help'])).stdout).toContain(`Examples:\n  savepoint-trail ${name}`);
});

test.each([
  [['list', 'nowhere'], 1, 'nowhere'],
  [['build', 'nowhere'], 1, 'nowhere'],
  [['serve', 'nowhere', '--port', '0'], 1, 'nowhere'],
  [['list', '--config', 'absent.json'], 1, 'absent.json cannot be read'],
  [['list', '--formt', 'json'], 2, 'Did you mean --format?'],
  [['list', '--format', 'xml'], 2, 'Allowed choices are text, json'],
  [['list', '--since', 'last week'], 2, '--since is "last week": expected a year, a month or a day'],
  [['build', '--site', 'example.org'], 2, 'such as https://example.org'],
  [['serve', '--port', '70000'], 2, 'Give a port up to 65535.'],
  [['biuld'], 2, 'Did you mean build?'],
])('%j exits with %i and says what to do', async (args, status, message) => {
  const result = await run(args, { cwd });
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
});

test.each([
  [['list', '--records', 'ard'], '--records is "ard": expected one of "adr"|"git".'],
  [['list', '--project', ' '], '--project is " ": expected some text.'],
  [['list', '--exclude-project', ''], '--exclude-project is "": expected some text.'],
  [['list', ''], 'A path is "": expected some text.'],
  [['build', '--public-dir', ''], '--public-dir is "": expected some text.'],
  [
    ['build', '--site', 'https://example.org/100%'],
    '--site is "https://example.org/100%": expected %25 in place of a bare %.',
  ],
])('%j is refused by the name that was typed', async (args, message) => {
  expect(await inProcess.run(args, { cwd })).toEqual({
    status: 2,
    stdout: '',
    stderr: `An option is wrong: ${message}\n`,
  });
});

test('with nothing to read, it explains what to pass', async () => {
  expect(await run(['list'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Pass the files or folders'),
  });
});

test('a taken port gets one line', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const { port } = taken.address();
  const result = await run(['serve', '--port', String(port)], { cwd });
  taken.close();
  expect(result).toMatchObject({
    status: 1,
    stderr: `Port ${port} is already in use. Choose another, such as --port ${port + 1}.\n`,
  });
});
