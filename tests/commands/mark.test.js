import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { trailWith } from '../support/owner.js';

const TALK = [
  'Where do backups go?',
  'A second disk shares the fate of the first.',
  'Then keep one at the office.',
  'Good.',
];
const SAVED =
  '**User:** Where do backups go?\n\n**Assistant:** Elsewhere.\n\n**User:**\n\nFirst line.\nKeep one at the office.\n';
const exported = (texts) => [
  {
    uuid: 'c'.repeat(20),
    name: 'Backups',
    chat_messages: texts.map((text, index) => ({
      uuid: `${index}`.repeat(20),
      sender: index % 2 ? 'assistant' : 'human',
      text,
      created_at: '2026-03-14T09:00:00Z',
    })),
  },
];
const found = async (owner, ...args) =>
  JSON.parse((await owner.do('search', ...args, '--chats', '--format', 'json')).stdout);

test('search --chats finds the messages of chats with no tag, and no site holds them', async () => {
  const owner = trailWith({
    'logs/a.jsonl': claudeLog(TALK),
    'notes/b.md': `The office is a note.\n\n# Other\n\n${tag('Open.')}`,
  });
  expect(await found(owner, 'office')).toEqual({
    schemaVersion: 1,
    messages: [
      { path: join('logs', 'a.jsonl'), line: 3, role: 'user', timestamp: '2026-03-14T09:00:02Z', text: TALK[2] },
    ],
  });
  for (const query of ['office -keep', 'office project:shed', 'office after:2027', '"office the"'])
    expect((await found(owner, query)).messages).toEqual([]);
  expect((await owner.site({ context: 'full' })).text).not.toContain('Where do backups go?');
});

test('it finds nothing that is withheld or masked', async () => {
  const owner = trailWith(
    {
      'logs/a.jsonl': claudeLog(['The office of Contoso. <private>Rent.</private>'], { session: 'a' }),
      'logs/b.jsonl': claudeLog(['The office again.'], { session: 'b', cwd: '/srv/diary' }),
    },
    { mask: ['Contoso'], projects: { exclude: ['diary'] } },
  );
  expect((await found(owner, 'office')).messages.map(({ text }) => text.trim())).toEqual(['The office of [masked].']);
  for (const word of ['Contoso', 'rent']) expect((await found(owner, word)).messages).toEqual([]);
});

test.each([
  ['a log', 'logs/a.jsonl', claudeLog(TALK)],
  ['a saved chat', 'logs/a.md', SAVED],
  ['an export on one line', 'logs/conversations.json', JSON.stringify(exported(TALK))],
])('add --at marks what it found in %s, with the talk around it', async (_, name, content) => {
  const owner = trailWith({ [name]: content });
  const [{ path, line, timestamp, at = `${path}:${line}` }] = (await found(owner, 'office')).messages;
  const id = (await owner.do('add', 'One backup lives off site.', '--at', at, '--set', 'context=Fire.')).stdout.trim();
  expect(owner.read(name)).toBe(content);
  owner.remove(name);
  const { trail, text } = await owner.site();
  expect(trail.byId.get(id)).toMatchObject({
    headline: 'One backup lives off site.',
    context: 'Fire.',
    timestamp,
    position: { depth: 3 },
  });
  expect(text).toMatch(/Where do backups go.*one at the office/s);
});

test('a message that has a tag can be marked too, and both have their excerpts', async () => {
  const owner = trailWith({
    'logs/a.jsonl': claudeLog([TALK[0], `Two things.\n\n${tag('Buy a disk.')}\n\nAnd test it.`]),
  });
  await owner.do('add', 'Test every backup.', '--at', 'logs/a.jsonl:2');
  const { trail, archive } = await owner.site();
  expect(trail.savepoints.map(({ id, project }) => [archive.excerpts.has(id), project])).toEqual([
    [true, 'garden'],
    [true, 'garden'],
  ]);
});

test.each([
  ['logs/a.jsonl', 'is not a place'],
  ['logs/a.jsonl:99', 'is not in a message'],
  ['logs/none.jsonl:1', 'none.jsonl'],
  ['notes/b.md:1', 'holds no chat'],
  ['logs/private/c.jsonl:1', 'withheld'],
])('add --at %s adds nothing, and says why', async (at, message) => {
  const owner = trailWith({
    'logs/a.jsonl': claudeLog(TALK),
    'notes/b.md': 'A note.',
    'logs/private/c.jsonl': claudeLog(['Hush.'], { session: 'c' }),
  });
  const { status, stderr } = await owner.run('add', 'Something.', '--at', at);
  expect([status > 0, stderr, owner.committed()]).toEqual([true, expect.stringContaining(message), '']);
});
