import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withoutInjected } from '../../../src/formats/shared/injected.js';
import { folderWith } from '../../support/files.js';
import { claudeCode, codex, line } from '../../support/logs.js';
import {
  findingsOf,
  fixture,
  headlinesOf,
  jsonl,
  read,
  readFolder,
  tag,
  tagsOf,
  textsOf,
} from '../../support/sources.js';

// In every fixture, each piece of machinery says PRIVATE, and most hold a tag of their own.
const FIXTURES = [
  ['codex.jsonl', { format: 'codex', title: 'Grids', project: 'atlas' }, 11, '2026-01-02T03:01:00Z'],
  ['codex.jsonl.zst', { format: 'codex', title: 'Grids', project: 'atlas' }, 11, '2026-01-02T03:01:00Z'],
  ['codex-paginated.jsonl', { format: 'codex', title: null, project: 'atlas' }, 8, '2026-01-02T03:01:00Z'],
  ['codex-2025.jsonl', { format: 'codex', project: null }, 7, null],
  ['gemini-cli.json', { format: 'gemini-cli', title: 'Grids' }, null, '2026-01-02T03:01:00Z'],
  ['gemini-cli.jsonl', { format: 'gemini-cli', title: 'Grids' }, 7, '2026-01-02T03:01:00Z'],
  ['cursor.jsonl', { format: 'cursor' }, 3, '2026-01-02T14:04:00Z'],
  ['cursor.txt', { format: 'text' }, 22, null],
  ['messages.jsonl', { format: 'jsonl' }, 6, '2026-01-02T03:04:05Z'],
  ['message-lists.jsonl', { format: 'jsonl' }, 2, '2026-01-02T03:04:05Z'],
  ['chatgpt.json', { format: 'chatgpt', title: 'Grids' }, null, '2026-01-02T03:04:09Z'],
  ['claude-ai.json', { format: 'claude-ai', title: 'Grids' }, null, '2026-01-02T03:04:05Z'],
  ['chat.md', { format: 'markdown', title: null, project: 'atlas' }, 19, null],
  ['chat.txt', { format: 'text' }, 7, null],
  ['chat.html', { format: 'html', title: null }, 8, null],
];

const LEFT_OUT = {
  'chatgpt.json': ['[Image left out]\n\n', '[Artifact left out]'],
  'claude-ai.json': ['[Attachment left out]\n\n'],
};

describe.each(FIXTURES)('%s', (name, about, tagLine, firstTime) => {
  test('gives its visible messages and nothing else', async () => {
    const sources = await read({ [name]: fixture(name) });
    expect(sources.conversations).toMatchObject([about]);
    const [{ messages, head }] = sources.conversations;
    const [above = '', ...between] = LEFT_OUT[name] ?? [];
    expect(messages).toMatchObject([
      { role: 'user', text: `${above}How many grids?`, parent: null, time: firstTime, kept: true },
      ...between.map((text) => ({ role: 'assistant', text })),
      { role: 'assistant', parent: messages.at(-2).id, id: head, kept: true },
    ]);
    expect(messages.at(-1).text.replace(/^ +/gm, '')).toBe(tag().replace(/^ +/gm, ''));
    expect(tagsOf(sources)).toMatchObject([{ line: tagLine }]);
    expect(JSON.stringify(sources)).not.toMatch(/private(?!\/)/i);
    expect(sources.findings.map(({ rule }) => rule)).toEqual(name === 'chat.txt' ? [] : ['machinery-tag']);
  });
});

test.each(['claude-code.jsonl', 'codex.jsonl', 'codex.jsonl.zst', 'chatgpt.json', 'gemini-cli.json', 'chat.html'])(
  '%s is known by its content under any name',
  async (name) => {
    const sources = await read({ 'a.dat': fixture(name) });
    expect(headlinesOf(sources)).toEqual(['Use one grid.']);
    expect(textsOf((await read({ 'a.txt': fixture(name) })).conversations[0])).toEqual(
      textsOf(sources.conversations[0]),
    );
  },
);

describe('Claude Code', () => {
  test('joins a reply, reads prompts typed mid-turn once, and drops all machinery', async () => {
    const sources = await read({ 'a.jsonl': fixture('claude-code.jsonl') });
    expect(sources.conversations).toMatchObject([{ format: 'claude-code', title: 'Grids', project: 'atlas' }]);
    expect(textsOf(sources.conversations[0])).toEqual([
      '[Image left out]\n\nHow many grids?',
      'Let me look.\n\nThere are three.',
      'Also the footer.',
      'And the header.',
      'on the grids',
      tag(),
    ]);
    expect(findingsOf(sources)).toEqual(['machinery-tag:4']);
  });

  test('places a tag on its own line of a joined reply', async () => {
    const part = (content) => ({ message: { id: 'm', content } });
    const log = claudeCode([
      ['a1', null, 0, part('First.')],
      ['a2', 'a1', 1, part(tag())],
    ]);
    expect(tagsOf(await read({ 'a.jsonl': log }))).toMatchObject([{ line: 2 }]);
  });

  test('takes a summary as the title only if its leaf is here', async () => {
    const summaries = jsonl(
      ['a1', 'a9'].map((leafUuid) => ({ type: 'summary', summary: `Up to ${leafUuid}`, leafUuid })),
    );
    const log = summaries + claudeCode(line('u1 a1*'), { id: (name) => name.replace('*', '') });
    expect((await read({ 'a.jsonl': log })).conversations[0].title).toBe('Up to a1');
  });
});

test.each([
  ['an empty prompt on the screen', 'codex.jsonl', /"# Context from[^"]*"/, '""'],
  ['no-break spaces', 'codex.jsonl', 'My request for', 'My\u00a0request\u00a0for'],
  ['terminal colours', 'cursor.jsonl', /\[REDACTED\]/g, '\\u001b[1m$&\\u001b[0m'],
])('%s does not let machinery through', async (_, name, before, after) => {
  const { conversations } = await read({ [name]: fixture(name).toString().replace(before, after) });
  expect(textsOf(conversations[0]).filter((text) => text !== 'How many grids?')).toEqual([tag()]);
});

test('finds a Codex title and a Gemini folder in the files beside their logs', async () => {
  const { conversations } = await read({
    '.codex/sessions/2026/rollout.jsonl': codex({ id: 't' }, ['u1', 'a1*']),
    '.codex/session_index.jsonl': jsonl(['Old', 'New'].map((thread_name) => ({ id: 't', thread_name }))),
    '.gemini/tmp/x/chats/session-1.json': fixture('gemini-cli.json'),
    '.gemini/tmp/x/.project_root': '/Users/dev/atlas\n',
  });
  expect(conversations).toMatchObject([{ title: 'New' }, { project: 'atlas' }]);
});

describe('machinery', () => {
  const PARENT = '3f2b8c1e-7a4d-4e9b-b1c6-5d0e8f7a2c94';

  test.each([
    ['s/subagents/agent-1.jsonl', claudeCode([['a1*', null, 0, { isSidechain: true }]])],
    ['rollout.jsonl', codex({ id: 't', source: { subagent: 'review' } }, ['u1', 'a1*'])],
    [
      `chats/${PARENT}/child.json`,
      fixture('gemini-cli.json').toString().replaceAll('A private tag.', 'Use one grid.').replaceAll('-09T', '-02T'),
    ],
    ['id/subagents/a.jsonl', jsonl([{ role: 'assistant', message: { content: tag() } }])],
    ['history.jsonl', jsonl([{ display: tag(), timestamp: 1, project: '/p' }])],
    ['logs.json', JSON.stringify([{ sessionId: 's', messageId: 0, message: tag() }])],
    ['s/tool-results/toolu_1.txt', tag()],
    ['s/tool-results/toolu_1.json', JSON.stringify([{ role: 'user', content: tag() }])],
    ['export/file-AbCdEfGhIjKlMnOpQrStUv-notes.md', tag()],
  ])('%s gives no message, and its tag is counted', async (name, content) => {
    const sources = await read({ [name]: content });
    expect(sources.conversations).toEqual([]);
    expect(sources.findings).toMatchObject([{ rule: 'machinery-tag', severity: 'info' }]);
  });

  test.each([
    ['gemini-cli.json', 'chats/gemini', 'plan.json', 1],
    ['gemini-cli.json', 'chats/gemini/plan.json', '', 1],
    ['gemini-cli.json', 'chats', 'gemini/plan.json', 1],
    ['gemini-cli.json', `chats/${PARENT}`, 'child.json', 0],
    ['gemini-cli.json', `chats/${PARENT}/child.json`, '', 0],
    ['gemini-cli.json', '.gemini/tmp/atlas/chats/named-session/child.json', '', 0],
    ['cursor.jsonl', 'subagents/plan.jsonl', '', 1],
    ['cursor.jsonl', `${PARENT}/subagents/child.jsonl`, '', 0],
    ['cursor.jsonl', 'agent-transcripts/parent/subagents/child.jsonl', '', 0],
  ])('a log is a subagent’s only in a session’s folder: %s from %s, %s', async (log, source, name, chats) => {
    const folder = folderWith({ [join(source, name)]: fixture(log) });
    const { conversations } = await readFolder(folder, { paths: [join(folder, source)] });
    expect(conversations).toHaveLength(chats);
  });

  test('a tag that a tool read from a note is not counted', async () => {
    const numbered = tag().replace(/^/gm, '     1→');
    const log = claudeCode([['t1', null, 0, { toolUseResult: numbered }]]);
    expect(findingsOf(await read({ 'a.jsonl': log }))).toEqual(['machinery-tag:1']);
    expect(findingsOf(await read({ 'a.jsonl': log, 'b.md': tag() }))).toEqual([]);
  });

  test.each([
    ['a<system-reminder>x</system-reminder>b', 'ab'],
    ['a\n<system-reminder>\nnever closed', 'a\n'],
    ['<system-reminder>x <system-reminder>y</system-reminder> z</system-reminder>b', 'b'],
    ['<system-reminder>x </system-reminder> y</system-reminder>b', 'b'],
    ['<ide_selection>x</ide_selection>a<ide_selection>y</ide_selection>b', 'ab'],
    ['```<system-reminder>x</system-reminder>', '```'],
    ['What is a <system-reminder> for?', 'What is a <system-reminder> for?'],
    ['`<system-reminder>` and `</system-reminder>`', '`<system-reminder>` and `</system-reminder>`'],
  ])('injected text is cut from %j', (text, kept) => {
    expect(withoutInjected(text)).toBe(kept);
  });
});

test('JSON of an unknown shape is reported only if it holds a tag', async () => {
  expect(findingsOf(await read({ 'a.jsonl': jsonl([{ a: 1 }, { body: tag() }]) }))).toEqual(['unknown-format:2']);
  expect(findingsOf(await read({ 'a.json': JSON.stringify({ notes: [tag()] }, null, 2) }))).toEqual(['unknown-format']);
  expect(findingsOf(await read({ 'a.json': '{"type":"List<Savepoint>"}', 'b.json': '{ // savepoint' }))).toEqual([]);
});
