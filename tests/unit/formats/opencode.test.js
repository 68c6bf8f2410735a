import { describe, expect, test } from 'vitest';
import { headlinesOf, read, shapeOf, tag, textsOf } from '../../support/sources.js';
import { sqlite } from '../../support/writers.js';

const UPGRADED = Date.UTC(2026, 8);
const idOf = (session, seq) => `msg_${session}_00000000000${9 - seq}`;

/** Their ids and times run backwards, so that only `seq` or the list gives the order. */
function messagesOf(session, headline) {
  return [
    { type: 'user', text: 'u1', files: [{ mime: 'image/png', uri: 'PRIVATE' }] },
    { type: 'synthetic', text: 'PRIVATE' },
    { type: 'shell', command: 'PRIVATE' },
    { type: 'compaction', summary: 'PRIVATE' },
    {
      type: 'assistant',
      content: [
        { type: 'reasoning', text: 'PRIVATE' },
        { type: 'text', text: tag(headline) },
      ],
    },
  ].map((message, seq) => ({ id: idOf(session, seq), time: { created: UPGRADED - seq }, ...message }));
}

function version2(sessions) {
  return {
    'session_v2(id, parent_id, directory, title)': sessions.map(([id, , parent = null]) => [
      id,
      parent,
      '/srv/atlas',
      'Grids',
    ]),
    'session_message(id, session_id, type, seq, data)': sessions
      .flatMap(([session, headline]) =>
        messagesOf(session, headline).map(({ id, type, ...data }, seq) => [id, session, type, seq, data]),
      )
      .reverse(),
  };
}

function version1(sessions) {
  return {
    'session(id, directory, time_updated)': sessions.map(([id, , time]) => [id, '/srv/atlas', time]),
    'message(id, session_id, data)': sessions.map(([id, , created]) => [
      `msg_old_0000000_${id}`,
      id,
      { role: 'user', time: { created } },
    ]),
    'part(id, message_id, session_id, data)': sessions.map(([id, headline]) => [
      id,
      `msg_old_0000000_${id}`,
      id,
      { type: 'text', text: tag(headline) },
    ]),
  };
}

test('a new database of version 2 and its export are one conversation', async () => {
  const info = { id: 'a', title: 'Grids', location: { directory: '/srv/atlas' } };
  const database = {
    'opencode.db': sqlite(
      version2([
        ['a', 'One.'],
        ['b', 'PRIVATE', 'a'],
      ]),
    ),
  };
  const exported = { 'a.json': { info, messages: messagesOf('a', 'One.') } };
  for (const files of [database, exported, { ...database, ...exported }]) {
    const { conversations } = await read(files);
    expect(conversations).toMatchObject([{ format: 'opencode', title: 'Grids', project: 'atlas' }]);
    expect(textsOf(conversations[0])).toEqual(['[Image left out]\n\nu1', tag('One.')]);
  }
});

test('a revert in version 2 leaves a branch', async () => {
  const info = { id: 'a', revert: { messageID: idOf('a', 4) } };
  const { conversations } = await read({ 'a.json': { info, messages: messagesOf('a', 'One.') } });
  expect(shapeOf(conversations[0])[1]).toMatch(/^\(/);
});

describe('an upgraded database', () => {
  const headlinesWith = async (state, old) => {
    const kv = { 'kv(key, value, time_updated)': state ? [['migration.v1-v2', state, UPGRADED]] : [] };
    return headlinesOf(
      await read({ 'opencode.db': sqlite({ ...version2([['m', 'New.']]), ...version1(old), ...kv }) }),
    ).sort();
  };
  const BEFORE = [
    ['a', 'Low.', UPGRADED - 9],
    ['m', 'Stale.', UPGRADED - 9],
    ['z', 'High.', UPGRADED - 9],
  ];

  test.each([
    [{ phase: 'completed' }, ['New.']],
    [{ phase: 'sessions', cursor: 'm' }, ['Low.', 'New.']],
    [null, ['High.', 'Low.', 'New.']],
  ])('at %j gives the chats that were not copied, and none that was deleted since', async (state, headlines) => {
    expect(await headlinesWith(state, BEFORE)).toEqual(headlines);
  });

  test('gives what version 1 wrote afterwards', async () => {
    const after = [
      ['a', 'Later chat.', UPGRADED + 9],
      ['m', 'Later message.', UPGRADED + 9],
    ];
    expect(await headlinesWith({ phase: 'completed' }, after)).toEqual(['Later chat.', 'Later message.', 'New.']);
  });
});
