import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findLogPlaces } from '../../src/init/find-logs.js';
import { CLI } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { claudeCode, codex, line } from '../support/logs.js';

const UNSET = [
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
  'APPDATA',
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'COPILOT_HOME',
  'GEMINI_CLI_HOME',
];
const environmentAt = (home) => ({
  HOME: home,
  USERPROFILE: home,
  ...Object.fromEntries(UNSET.map((name) => [name, ''])),
});

function find(home, cwd, input, args = ['init', '--find']) {
  const env = { ...process.env, ...environmentAt(home) };
  return spawnSync(process.execPath, [CLI, ...args], { cwd, env, input, encoding: 'utf8' });
}

const homeWithLogs = () =>
  folderWith({
    '.claude/projects/p/a.jsonl': claudeCode(line('u1 a1*')),
    '.claude/projects/p/b.jsonl': claudeCode(line('u5')),
    '.codex/sessions/a.jsonl': codex({ id: 't' }, ['u1', 'a2*']),
  });

test('--find lists what it found with counts, and adds only what is confirmed', () => {
  const [home, folder] = [homeWithLogs(), folderWith({ 'content/a.md': '' })];
  const { stdout, status } = find(home, folder, 'no\ny\n');
  expect([status, ...stdout.trim().split('\n')]).toEqual([
    0,
    'Claude Code: ~/.claude/projects (2 files, 1 KB, 1 savepoint)',
    'Codex CLI: ~/.codex/sessions (1 file, 1 KB, 1 savepoint)',
    'Wrote savepoint-trail.config.json',
    'Wrote .gitignore',
  ]);
  const config = JSON.parse(readFileSync(join(folder, 'savepoint-trail.config.json'), 'utf8'));
  expect(config).toEqual({ sources: ['content', '~/.codex/sessions'] });
  expect(find(home, folder, '', ['list']).stdout).toContain('Decided at a2.');
  expect(find(home, folder, '').stdout).toContain('1 savepoint, already a source)');
});

test('with no answer, nothing is written', () => {
  const folder = folderWith();
  expect(find(homeWithLogs(), folder, '').stderr).toContain('Nothing was added.');
  expect(existsSync(join(folder, 'savepoint-trail.config.json'))).toBe(false);
});

test.each([
  ['linux', '.config'],
  ['darwin', 'Library/Application Support'],
  ['win32', 'AppData/Roaming'],
])("on %s, an editor's chats are looked for in %s", (platform, settings) => {
  const database = 'Cursor/User/globalStorage/state.vscdb';
  const home = folderWith(
    Object.fromEntries(
      ['.config', 'Library/Application Support', 'AppData/Roaming'].map((name) => [`${name}/${database}`, '']),
    ),
  );
  for (const [name, value] of Object.entries(environmentAt(home))) vi.stubEnv(name, value);
  const places = findLogPlaces(folderWith(), platform);
  vi.unstubAllEnvs();
  expect(places.map(({ tool, path }) => [tool, relative(home, path)])).toEqual([['Cursor', join(settings, database)]]);
});
