import { describe, expect, test } from 'vitest';
import { chatgpt, claudeAi, claudeCode, codex, geminiRecords, line, uuid } from '../../support/logs.js';
import { headlinesOf, jsonl, read, shapeOf, tag } from '../../support/sources.js';

const REWOUND = ['u1', 'u1 > a1', '(a1 > u2)', '(u2 > a2*)', 'a1 > u3', 'u3 > a3'];
const FORKED = ['u1', 'u1 > a1', 'a1 > u2', 'u2 > a2*', 'a1 > u3', 'u3 > a3'];
const FIRST_TAKE = line('u1 a1 u2 a2*');
const SECOND_TAKE = line('u3 a3', 'a1', 10);

async function shapeFrom(...contents) {
  const { conversations } = await read(
    Object.fromEntries(contents.map((content, index) => [`${index}.json`, content])),
  );
  expect(conversations).toHaveLength(1);
  return shapeOf(conversations[0]);
}

describe('Claude Code', () => {
  test('a rewind leaves the earlier take', async () => {
    const [conversation] = (await read({ 'a.jsonl': claudeCode([...FIRST_TAKE, ...SECOND_TAKE]) })).conversations;
    expect(shapeOf(conversation)).toEqual(REWOUND);
    expect(conversation.head).toBe(conversation.messages.at(-1).id);
  });

  test('a rewind is found through machinery', async () => {
    expect(await shapeFrom(claudeCode([...line('u1 a1 t1 s1 u2 a2*'), ...line('s2 u3 a3', 't1', 10)]))).toEqual(
      REWOUND,
    );
  });

  test('the side with the latest message is kept', async () => {
    const shape = await shapeFrom(claudeCode([...FIRST_TAKE, ...SECOND_TAKE, ['u4', 'a2', 20]]));
    expect(shape).toEqual(['u1', 'u1 > a1', 'a1 > u2', 'u2 > a2*', 'a2* > u4', '(a1 > u3)', '(u3 > a3)']);
  });

  test('a bare slash command can be rewound, and one that led to nothing rewinds nothing', async () => {
    const command = { message: { content: '<command-name>/go</command-name>' } };
    const rewound = claudeCode([...line('u1 a1'), ['u2', 'a1', 2, command], ['a2*', 'u2', 3], ...SECOND_TAKE]);
    expect(await shapeFrom(rewound)).toEqual(['u1', 'u1 > a1', '(a1 > a2*)', 'a1 > u3', 'u3 > a3']);
    expect(await shapeFrom(claudeCode([...FIRST_TAKE, ['u9', 'a1', 9, command]]))).toEqual(FORKED.slice(0, 4));
  });

  test.each([
    ['parallel tool calls', [...line('u1 a1* t1 a2'), ...line('t2 u2', 'a1', 5)]],
    ['a missing parent', [...line('u1 a1*'), ...line('a2 u2', 'gone', 5)]],
    ['a second root', [...line('u1 a1*'), ...line('a2 u2', null, 5)]],
    ['a loop of parents', [['u1', 'u2', 0], ...line('a1* a2 u2', 'u1', 1)]],
    ['a repeated record', [...line('u1 a1*'), ...line('u1 a1* a2 u2')]],
    ['a replay under a new id', [...line('u1 a1*'), ['a1*', 'u1', 1, { uuid: uuid('x') }], ...line('a2 u2', 'x', 2)]],
  ])('%s leaves one line in file order', async (_, rows) => {
    expect(await shapeFrom(claudeCode(rows))).toEqual(['u1', 'u1 > a1*', 'a1* > a2', 'a2 > u2']);
  });

  test('two prompts with one time, or one missing parent, abandon nothing', async () => {
    const oneLine = ['a1*', 'a1* > u1', 'u1 > u2'];
    expect(await shapeFrom(claudeCode([...line('a1* u1'), ['u2', 'a1', 1]]))).toEqual(oneLine);
    expect(await shapeFrom(claudeCode([...line('a1*'), ['u1', 'gone', 1], ['u2', 'gone', 2]]))).toEqual(oneLine);
  });

  test('new words under a used id are kept', async () => {
    const log = claudeCode([...line('u1 a1*'), ['a2*', 'a1', 2, { uuid: uuid('a1') }]]);
    expect(headlinesOf(await read({ 'a.jsonl': log }))).toEqual(['Decided at a1.', 'Decided at a2.']);
  });

  describe.each([
    ['long', uuid],
    ['short', (name) => name.replace('*', '')],
  ])('across files, with %s ids', (_, id) => {
    const sessionId = id === uuid ? uuid('other') : 's';

    test('a fork with no tag is part of the tree', async () => {
      const fork = claudeCode([...line('u1 a1'), ...SECOND_TAKE], { id, sessionId: 'other' });
      expect(await shapeFrom(fork, claudeCode(FIRST_TAKE, { id }))).toEqual(REWOUND);
    });

    test('files before and after the tag are joined to it, without copies', async () => {
      const before = claudeCode(line('u1 a1 t1'), { id });
      const middle = claudeCode(line('u2 a2*', 't1', 5), { id, sessionId });
      const after = claudeCode(line('u3', 'a2', 9), { id, sessionId });
      expect(await shapeFrom(after, middle, before)).toEqual([...FORKED.slice(0, 4), 'a2* > u3']);
    });
  });
});

describe('Codex', () => {
  const [id, forkId] = [uuid('thread'), uuid('fork')];
  const rollBack = (num_turns) => ({ type: 'event_msg', payload: { type: 'thread_rolled_back', num_turns } });
  const turn = (name) => ({ type: 'turn_context', payload: { turn_id: uuid(name) } });
  const original = codex({ id }, ['u1', 'a1', 'u2', 'a2*']);

  test('a rollback leaves the last turns that still stand', async () => {
    expect(await shapeFrom(codex({ id }, ['u1', 'a1', 'u2', 'a2*', rollBack(1), 'u3', 'a3']))).toEqual(REWOUND);
    const twice = codex({ id }, ['u1', 'a1*', 'u2', 'a2', rollBack(1), rollBack(1)]);
    expect(await shapeFrom(twice)).toEqual(['(u1)', '(u1 > a1*)', '(a1* > u2)', '(u2 > a2)']);
  });

  test.each([
    [{ end_ordinal_exclusive: 3 }],
    [{ end_ordinal_exclusive: 99, end_byte_offset: original.split('\n').slice(0, 3).join('\n').length + 1 }],
  ])('a revert to %j leaves the rest, and a fork leaves nothing', async (end) => {
    const history_base = { thread_id: id, ...end };
    const { conversations } = await read({
      [`rollout-${id}.jsonl`]: original,
      [`rollout-${id}_${uuid('revert')}.jsonl`]: codex({ id, history_base }, ['u3', 'a3'], 10),
    });
    expect(conversations.map(shapeOf)).toEqual([REWOUND]);
    expect(await shapeFrom(original, codex({ id: forkId, history_base }, ['u3', 'a3'], 10))).toEqual(FORKED);
  });

  test('a rollback without a number of turns leaves nothing', async () => {
    expect(await shapeFrom(codex({ id }, ['u1', 'a1*', rollBack({ toString: 1 })]))).toEqual(['u1', 'u1 > a1*']);
  });

  test('a fork that opens with a copy is matched by its turns, or else by its words', async () => {
    const fork = (rows) =>
      codex({ id: forkId, forked_from_id: id }, [{ type: 'session_meta', payload: { id } }, ...rows], 20);
    expect(await shapeFrom(original, fork(['u1', 'a1', 'u3', 'a3']))).toEqual(FORKED);
    const withTurns = codex({ id }, [turn('1'), 'u1', 'a1', turn('2'), 'u2', 'a2*']);
    expect(await shapeFrom(withTurns, fork([turn('1'), 'u1', 'a1', turn('3'), 'u3', 'a3']))).toEqual(FORKED);
  });
});

describe('Gemini CLI', () => {
  const header = { sessionId: 'g', projectHash: 'h' };
  const rewound = jsonl([header, ...geminiRecords(['u1', 'a1', 'u2', 'a2*', { $rewindTo: uuid('u2') }, 'u3', 'a3'])]);

  test('a rewind leaves that message and all after it', async () => {
    expect(await shapeFrom(rewound)).toEqual(REWOUND);
  });

  test('a resumed session and its twin are one', async () => {
    const twin = JSON.stringify({ ...header, messages: geminiRecords(['u1', 'a1', 'u2', 'a2*']) }, null, 2);
    expect(await shapeFrom(rewound, twin)).toEqual(REWOUND);
  });
});

describe.each([
  ['ChatGPT', chatgpt, 'current_node'],
  ['Claude.ai', claudeAi, 'current_leaf_message_uuid'],
])('%s', (_, write, leafKey) => {
  const exported = (rows, leaf) => JSON.stringify([write(rows, { [leafKey]: uuid(leaf) })]);

  test('the named leaf is kept, or else the newest', async () => {
    const rows = [...SECOND_TAKE, ...FIRST_TAKE];
    expect(await shapeFrom(exported(rows))).toEqual(REWOUND);
    expect(await shapeFrom(exported(rows, 'a2'))).toEqual([...FORKED.slice(0, 4), '(a1 > u3)', '(u3 > a3)']);
  });

  test('a repeat export is merged and has the last word, also when it lacks the tag', async () => {
    expect(await shapeFrom(exported([...line('u1 a1'), ...SECOND_TAKE], 'a3'), exported(FIRST_TAKE, 'a2'))).toEqual(
      REWOUND,
    );
  });

  test('an edited first prompt is a second root', async () => {
    expect(await shapeFrom(exported([...line('u1 a1*'), ['u2', null, 5]]))).toEqual(['(u1)', '(u1 > a1*)', 'u2']);
  });

  test('a missing parent or a loop loses no message', async () => {
    expect(await shapeFrom(exported([...line('u1 a1*'), ['u2', 'gone', 5]]))).toEqual(['u1', 'u1 > a1*', 'a1* > u2']);
    expect(await shapeFrom(exported(line('u1 a1*', 'a1')))).toHaveLength(2);
  });
});

test('a ChatGPT branch in a new chat joins the tree and abandons nothing', async () => {
  const branch = chatgpt([...line('u1 a1'), ...SECOND_TAKE], { conversation_id: 'other' });
  expect(await shapeFrom(JSON.stringify([chatgpt(FIRST_TAKE), branch]))).toEqual(FORKED);
});

describe('ids', () => {
  const idsOf = async (files) =>
    (await read(files)).conversations.map(({ id, messages }) => [id, ...messages.map((message) => message.id)]);
  const short = (name) => name.replace('*', '');
  const bare = (...texts) =>
    jsonl(texts.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content })));
  const labelled = (...texts) => texts.map((text, index) => `${index % 2 ? 'assistant' : 'user'}:\n${text}\n`).join('');

  test.each([
    ['long ids', claudeCode(FIRST_TAKE), claudeCode([...FIRST_TAKE, ...SECOND_TAKE])],
    ['short ids', claudeCode(FIRST_TAKE, { id: short }), claudeCode([...FIRST_TAKE, ...SECOND_TAKE], { id: short })],
    ['Codex', codex({ id: uuid('t') }, ['u1', 'a1*']), codex({ id: uuid('t') }, ['u1', 'a1*', 'u2'])],
    ['no ids', bare('Hi', tag()), bare('Hi', tag(), 'More', tag('Another.'))],
    ['speaker labels', labelled('Hi', tag()), labelled('Hi', tag(), 'More')],
  ])('stay the same when a log with %s grows and moves', async (_, before, after) => {
    const [[early], [late]] = [await idsOf({ 'a.txt': before }), await idsOf({ 'moved/b.txt': after })];
    expect(late.slice(0, early.length)).toEqual(early);
  });

  test.each([
    [
      'short ids',
      ...['One.', 'Two.'].map((text) =>
        claudeCode(
          [
            ['u1', null, 0],
            ['a1', 'u1', 1, { message: { content: tag(text) } }],
          ],
          { id: short },
        ),
      ),
    ],
    ['a session id', codex({ id: 't' }, ['u1', 'a1*']), codex({ id: 't' }, ['u1', 'a2*'])],
    ['an opening', bare('Hi', 'Hello', tag('One.')), bare('Hi', 'Hello', tag('Two.'))],
    ['a first tag', bare(tag(), 'One'), bare(tag(), 'Two')],
    ['all their text', tag(), tag()],
  ])('differ for conversations that only share %s', async (_, one, two) => {
    const ids = await idsOf({ 'a.txt': one, 'b.txt': two });
    expect(ids).toHaveLength(2);
    expect(ids[0].filter((id) => ids[1].includes(id))).toEqual([]);
  });

  test('a log without ids and its longer copy are one conversation', async () => {
    const { conversations } = await read({ 'a.jsonl': bare('Hi', tag(), 'More'), 'b.jsonl': bare('Hi', tag()) });
    expect(conversations.map(shapeOf)).toEqual([['Hi', 'Hi > <Savepoint', '<Savepoint > More']]);
  });
});
