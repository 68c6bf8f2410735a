import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import * as bundled from '../support/cli.js';
import { folderWith, readTree, writeFiles } from '../support/files.js';
import { succeed } from '../support/in-process.js';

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
