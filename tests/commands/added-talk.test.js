import { describe, expect, test } from 'vitest';
import { ADDED, LOCAL, trailWith } from '../support/owner.js';
import { excerptOf } from '../support/pipeline.js';

const HEADLINE = "Keep the shop's orders in SQLite.";
const [ASKED, REASON, LATER] = ['Where do orders go?', 'One file is easy to copy.', 'Now the logo.'];
const at = (step) => new Date(Date.now() - 60_000 + step * 1000).toISOString();
const lines = (...records) => `${records.map((record) => JSON.stringify(record)).join('\n')}\n`;
const text = (words, type = 'text') => [{ type, text: words }];

function claude(call, id, cwd = '/srv/shop') {
  const contents = [
    ASKED,
    text(REASON),
    [{ type: 'tool_use', id: 't', ...call }],
    [{ type: 'tool_result', content: `Added ${id}.` }],
    LATER,
  ];
  const roles = ['user', 'assistant', 'assistant', 'user', 'user'];
  return lines(
    ...contents.map((content, step) => ({
      ...{ type: roles[step], uuid: `u${step}`, parentUuid: step ? `u${step - 1}` : null, sessionId: 's', cwd },
      ...{ timestamp: at(step), message: { role: roles[step], content } },
    })),
  );
}

function codex(call) {
  const message = (role, words) => ({
    type: 'message',
    role,
    content: text(words, role === 'user' ? 'input_text' : 'output_text'),
  });
  const items = [
    message('user', ASKED),
    message('assistant', REASON),
    { type: 'function_call', ...call },
    message('user', LATER),
  ];
  return lines(
    { type: 'session_meta', timestamp: at(0), payload: { id: 's', cwd: '/srv/shop' } },
    ...items.map((payload, step) => ({ type: 'response_item', timestamp: at(step), payload })),
  );
}

const input = { headline: HEADLINE, context: 'MACHINERY' };
const shell = `cd shop && savepoint-trail add --set context="MACHINERY" "${HEADLINE}"`;
const byTool = (id, cwd) => claude({ name: 'mcp__savepoint-trail__add_savepoint', input }, id, cwd);
const geminiMessages = [
  { type: 'user', content: ASKED },
  { type: 'gemini', content: REASON, toolCalls: [{ name: 'mcp_savepoint-trail_add_savepoint', args: input }] },
  { type: 'user', content: LATER },
].map((message, step) => ({ id: `m${step}`, timestamp: at(step), ...message }));
const request = (step, words, response) => ({
  requestId: `r${step}`,
  timestamp: Date.parse(at(step)),
  message: { text: words },
  response,
});

const LOGS = {
  'Claude Code, by the tool': ['a.jsonl', byTool],
  'Claude Code, by the shell': ['a.jsonl', (id) => claude({ name: 'Bash', input: { command: shell } }, id)],
  'Codex, by the tool': ['a.jsonl', () => codex({ name: 'add_savepoint', arguments: JSON.stringify(input) })],
  'Codex, by the shell': [
    'a.jsonl',
    () => codex({ name: 'shell', arguments: JSON.stringify({ command: ['bash', '-lc', shell] }) }),
  ],
  'Gemini CLI': ['a.jsonl', () => lines({ sessionId: 's', projectHash: 'p' }, ...geminiMessages)],
  'Gemini CLI, as one record': [
    'a.json',
    () => JSON.stringify({ sessionId: 's', projectHash: 'p', messages: geminiMessages }, null, 1),
  ],
  Cursor: [
    'a.jsonl',
    () =>
      lines(
        { role: 'user', message: { content: text(ASKED) } },
        {
          role: 'assistant',
          message: {
            content: [
              ...text(REASON),
              { type: 'tool_use', name: 'CallMcpTool', input: { toolName: 'add_savepoint', arguments: input } },
            ],
          },
        },
        { role: 'user', message: { content: text(LATER) } },
      ),
  ],
  'Copilot CLI': [
    'events.jsonl',
    () =>
      lines(
        ...[
          ['user.message', { content: ASKED }],
          [
            'assistant.message',
            { content: REASON, toolRequests: [{ name: 'savepoint-trail-add_savepoint', arguments: input }] },
          ],
          ['user.message', { content: LATER }],
        ].map(([type, data], step) => ({ type, data, id: `e${step}`, timestamp: at(step) })),
      ),
  ],
  'Copilot in VS Code': [
    'a.json',
    () =>
      JSON.stringify({
        ...{ version: 3, sessionId: 's', responderUsername: 'GitHub Copilot', creationDate: 1 },
        requests: [
          request(0, ASKED, [
            { value: REASON },
            {
              kind: 'toolInvocationSerialized',
              toolId: 'mcp_savepoint-tra_add_savepoint',
              toolSpecificData: { kind: 'input', rawInput: input },
            },
          ]),
          request(9, LATER, []),
        ],
      }),
  ],
};

async function added(config) {
  const owner = trailWith({}, config);
  await owner.do('add', 'A neighbour.', '--project', 'shop');
  const id = (await owner.do('add', HEADLINE, '--project', 'shop')).stdout.trim();
  return { owner, id };
}

test.each(Object.entries(LOGS))('the talk comes with a savepoint that was added in %s', async (_, [name, logFor]) => {
  const { owner, id } = await added();
  owner.write({ [`logs/${name}`]: logFor(id) });
  const site = await owner.site();
  expect(excerptOf(site, HEADLINE)).toEqual([ASKED, `${REASON}\n\n[savepoint]`, LATER]);
  expect(site.trail.byId.get(id).sources[0].path).toContain(name);
  expect(site.text).not.toContain('MACHINERY');
  expect(site.archive.findings).toEqual([]);
});

test("without a log, the note's other entries are not its context", async () => {
  const { owner, id } = await added();
  expect((await owner.do('show', id)).stdout.split('Related')[0]).not.toContain('A neighbour.');
});

test('a call that added another savepoint of the same words, long ago, lends no talk', async () => {
  const { owner } = await added();
  owner.write({ 'logs/a.jsonl': byTool('2020-01-01-0123456789').replaceAll(/"20\d\d-\d\d-\d\dT/g, '"2020-01-01T') });
  expect((await owner.site()).text).not.toContain(REASON);
});

test('the talk is collected, outlives its log, and goes when the entry is deleted', async () => {
  const { owner, id } = await added();
  owner.write({ 'logs/a.jsonl': byTool(id) });
  await owner.do('collect');
  owner.remove('logs/a.jsonl');
  for (const paths of [[], ['content', ADDED]])
    expect(excerptOf(await owner.site({ paths }), HEADLINE)).toContain(ASKED);
  owner.replace(ADDED, /.*SQLite.*/, '');
  await owner.do('collect');
  expect(owner.committed()).not.toMatch(/SQLite|easy to copy/);
});

test.each([
  ['a private folder', 'logs/private/a.jsonl', {}],
  ['an excluded project', 'logs/a.jsonl', { projects: { exclude: ['diary'] } }],
])('a chat in %s lends no talk', async (_, name, config) => {
  const { owner, id } = await added(config);
  owner.write({ [name]: byTool(id, '/srv/diary') });
  expect((await owner.site()).text).not.toContain(REASON);
});

test('the talk follows a headline that is corrected in the note, and goes to no other savepoint', async () => {
  const { owner, id } = await added();
  owner.write({ 'logs/a.jsonl': byTool(id) });
  owner.replace(ADDED, 'SQLite', 'one file');
  expect((await owner.site()).text).not.toContain(REASON);

  const [, , called] = owner.read('logs/a.jsonl').split('\n');
  const during = JSON.parse(called).timestamp.replace(/\.\d+/, '');
  owner.replace(ADDED, /(?<=neighbour[\s\S]*timestamp:)\S+/, during);
  expect(excerptOf(await owner.site(), HEADLINE.replace('SQLite', 'one file'))).toContain(ASKED);
});

test('collected talk goes when its chat moves to a private folder, and the savepoint stays', async () => {
  const { owner, id } = await added();
  owner.write({ 'logs/a.jsonl': byTool(id) });
  await owner.do('collect');
  owner.write({ 'logs/a.jsonl': byTool(id, '/srv/private/shop') });
  await owner.do('collect');
  const { text, headlines } = await owner.site();
  expect(owner.committed() + text).not.toContain(REASON);
  expect(headlines).toContain(HEADLINE);
});

describe('saved talk', () => {
  async function withSavedTalk(prepare) {
    const owner = trailWith({ [LOCAL]: { sources: ['logs'], ownLogs: ['logs'] } }, { sources: ['notes'] });
    owner.git('init');
    await owner.do('collect');
    owner.commit();
    prepare?.(owner);
    const id = (await owner.do('add', HEADLINE)).stdout.trim();
    owner.write({ 'logs/a.jsonl': byTool(id, owner.cwd) });
    await owner.do('hook', 'save');
    owner.remove('logs/a.jsonl');
    return owner;
  }

  test('is not read without a mask that was added after it was saved', async () => {
    const owner = await withSavedTalk();
    owner.write({ [LOCAL]: { mask: ['SQLite', 'easy'] } });
    await owner.do('collect');
    owner.remove(LOCAL);
    await owner.do('collect');
    const { text } = await owner.site();
    expect(text).toContain('One file is [masked] to copy.');
    expect(owner.committed() + text).not.toMatch(/SQLite|easy/);
  });

  test("is not pruned while it is another branch's", async () => {
    const owner = await withSavedTalk((owner) => owner.git('switch', '-c', 'draft'));
    owner.commit();
    owner.git('switch', 'main');
    expect(await owner.run('collect', '--prune')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('branch "draft"'),
    });
    owner.git('merge', '--squash', 'draft');
    owner.commit();
    await owner.do('collect', '--prune');
    expect((await owner.site()).text).toContain(REASON);
  });
});
