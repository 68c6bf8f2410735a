// Text that a tool injects is machinery, and words that it logs as tool traffic are messages. Neither moves an id: the
// ids in this file are those that the first release gave.
import { describe, expect, test } from 'vitest';
import { chatgpt, claudeAi, claudeCode, codex, geminiRecords, line, uuid } from '../../support/logs.js';
import { headlinesOf, jsonl, read, shapeOf, tag, textsOf } from '../../support/sources.js';

async function chatIn(content, name = 'a.jsonl') {
  const { conversations } = await read({ [name]: content });
  expect(conversations).toHaveLength(1);
  return conversations[0];
}

const firstLines = (chat) => textsOf(chat).map((text) => text.split('\n')[0]);
const idsOf = ({ id, messages }) => [id, messages.at(-1).id];

describe('Claude Code', () => {
  const around = (more) =>
    claudeCode([
      ['u1', null, 0],
      ['t1', 'u1', 1, more],
      ['a1*', 't1', 2],
    ]);
  const result = (content, more) => ({
    message: { content: [{ type: 'tool_result', content, is_error: true }] },
    ...more,
  });
  const REFUSED =
    "The user doesn't want to proceed with this tool use. The tool use was rejected. To tell you how to proceed, the user said:\n";
  const questions = [{ question: 'Where?', options: [{ label: 'Disk' }, { label: 'Cloud' }] }];
  const answering = (answer) => result('PRIVATE', { toolUseResult: { questions, answers: { 'Where?': answer } } });
  const plan = {
    type: 'assistant',
    message: { content: [{ type: 'tool_use', name: 'ExitPlanMode', input: { plan: 'A plan.' } }] },
  };

  test.each([
    ['a refusal', result(`${REFUSED}Not CSV.\n\nNote: The user's next message may be PRIVATE.`), ['Not CSV.']],
    ["the app's own refusal", result(`${REFUSED}The user wants to clarify these questions.`), []],
    ['output that quotes a refusal', result(`PRIVATE ${REFUSED}PRIVATE`), []],
    ['a typed answer', answering('Tape, for now'), ['Tape, for now']],
    ['picked answers', answering('Disk, Cloud'), []],
    ['a plan', plan, ['A plan.']],
    ['a prompt from a peer', { message: { content: 'PRIVATE' }, origin: { kind: 'peer' } }, []],
    ['a prompt from the system', { message: { content: 'PRIVATE' }, promptSource: 'system' }, []],
    [
      'a queued report',
      { type: 'queue-operation', operation: 'enqueue', content: '<agent-message from="a">PRIVATE</agent-message>' },
      [],
    ],
  ])('%s', async (_, record, texts) => {
    const chat = await chatIn(around(record));
    expect(textsOf(chat).slice(1, -1)).toEqual(texts);
    expect(idsOf(chat)).toEqual(idsOf(await chatIn(around())));
  });

  test('a delivery that is flagged as machinery cancels what was queued', async () => {
    const queued = [{ type: 'queue-operation', sessionId: 's', operation: 'enqueue', content: 'PRIVATE' }];
    const delivery = { type: 'attachment', attachment: { type: 'queued_command', prompt: 'PRIVATE', isMeta: true } };
    expect(firstLines(await chatIn(jsonl(queued) + around(delivery)))).toEqual(['u1', 'a1*']);
  });
});

describe.each([
  ['chained', uuid('thread'), ['5ba1afcb45', '634a67dfd3']],
  ['numbered', 't', ['14ceaff91e', '84c7a54aad']],
])('Codex, with %s ids', (_, id, releasedIds) => {
  const item = (payload) => ({ type: 'response_item', payload });
  const questions = [{ id: 'when' }, { id: 'key', isSecret: true }];
  const answers = { when: { answers: ['Nightly', 'user_note: Weekly.'] }, key: { answers: ['user_note: PRIVATE'] } };

  test('a heartbeat is machinery, and a typed answer and a plan are messages', async () => {
    const chat = await chatIn(
      codex({ id }, [
        { type: 'event_msg', payload: { type: 'user_message', message: '<heartbeat>PRIVATE</heartbeat>' } },
        'a1',
        item({
          type: 'function_call',
          name: 'request_user_input',
          call_id: 'c',
          arguments: JSON.stringify({ questions }),
        }),
        item({ type: 'function_call_output', call_id: 'c', output: JSON.stringify({ answers }) }),
        { type: 'event_msg', payload: { type: 'item_completed', item: { type: 'Plan', text: 'A plan.' } } },
        'a2*',
      ]),
    );
    expect(shapeOf(chat)).toEqual(['a1', 'a1 > Weekly.', 'Weekly. > A plan.', 'A plan. > a2*']);
    expect(idsOf(chat)).toEqual(releasedIds);
  });
});

describe('Gemini CLI', () => {
  const session = (rows) => jsonl([{ sessionId: 'g', projectHash: 'h' }, ...geminiRecords(rows)]);

  test.each([
    `I ran the following shell command:\n${tag('PRIVATE')}`,
    "Here is the user's editor context as a JSON object.",
    "Here is a summary of changes in the user's editor context",
    '- **Workspace Directories:**\n  - /srv/PRIVATE',
    'System: Potential loop detected. Details follow.',
    'Please continue.',
  ])('%j is machinery', async (content) => {
    const chat = await chatIn(session([{ id: uuid('u0'), type: 'user', content }, 'u1', 'a1*']));
    expect(firstLines(chat)).toEqual(['u1', 'a1*']);
    expect(idsOf(chat)).toEqual(idsOf(await chatIn(session(['u0', 'u1', 'a1*']))));
  });

  test('what a compression logs again is shown once, as it was first shown, and can be rewound to', async () => {
    const command = { id: uuid('u2'), type: 'user', content: 'PRIVATE', displayContent: 'u2' };
    const [, , , reply] = geminiRecords(['u1', 'a1', command, 'a2*']);
    const copies = [
      { type: 'user', content: '<state_snapshot>PRIVATE</state_snapshot>' },
      { type: 'user', content: [{ text: 'PRIVATE' }] },
      reply,
    ];
    const compressed = [
      'u1',
      'a1',
      command,
      'a2*',
      { $set: { messages: copies.map((copy, at) => ({ ...copy, id: uuid(`copy${at}`) })) } },
    ];
    expect(firstLines(await chatIn(session([...compressed, 'u3'])))).toEqual(['u1', 'a1', 'u2', 'a2*', 'u3']);
    const rewound = await chatIn(session([...compressed, { $rewindTo: uuid('copy1') }, 'u3']));
    expect(shapeOf(rewound)).toEqual(['u1', 'u1 > a1', '(a1 > u2)', '(u2 > a2*)', 'a1 > u3']);
  });
});

describe('what is left out leaves a line', () => {
  test('an image that opens a chat', async () => {
    const chat = chatgpt(line('u0 u1 a1*'));
    chat.mapping[uuid('u0')].message.content.parts = [{ content_type: 'image_asset_pointer' }];
    const withImage = await chatIn(JSON.stringify([chat]), 'a.json');
    expect(firstLines(withImage)).toEqual(['[Image left out]', 'u1', 'a1*']);
    expect(idsOf(withImage)).toEqual(idsOf(await chatIn(JSON.stringify([chatgpt(line('u1 a1*'))]), 'a.json')));
  });

  test.each([
    '<antArtifact type="a">PRIVATE</antArtifact>',
    '```\nViewing artifacts created via the Analysis Tool web feature preview isn’t yet supported on mobile.\n```',
  ])('an artifact, as %j', async (artifact) => {
    const chat = claudeAi(line('u1 a1'));
    chat.chat_messages[1].content[0].text = `One:\n${artifact}\nTwo:\n${artifact}\n${tag()}`;
    expect(textsOf(await chatIn(JSON.stringify([chat]), 'a.json'))[1]).toBe(
      `One:\n\n[Artifact left out]\n\nTwo:\n\n[Artifact left out]\n\n${tag()}`,
    );
  });

  test("a saved page's picture, and its formulas are read once", async () => {
    const katex = (tex) =>
      `<span class="katex"><span class="katex-mathml"><math><semantics><mi>r</mi><annotation encoding="application/x-tex">${tex}</annotation></semantics></math></span><span class="katex-html" aria-hidden="true"><span>r</span></span></span>`;
    const page = `<h5>You said:</h5><img src="a.png"><h6>ChatGPT said:</h6><img class="avatar" src="b.png"><p>With ${katex('r^2 &lt; 1')} and <span data-math="a&lt;b">ab</span>:</p><span class="katex-display">${katex('\\pi')}</span><pre>${tag().replace('<', '&lt;')}</pre>`;
    const chat = await chatIn(page, 'a.html');
    expect(textsOf(chat)).toEqual([
      '[Image left out]',
      `With $r^2 < 1$ and $a<b$:\n\n$$\\pi$$\n\n\`\`\`\n${tag()}\n\`\`\``,
    ]);
    expect(idsOf(chat)).toEqual(['76e7e4e98c', '66cddafe5c']);
  });
});

test('a chat that a heading of its note now cuts short keeps its ids', async () => {
  const chat = await chatIn(
    `# One\nuser: PRIVATE\nassistant: PRIVATE\n# Two\nuser: Hi\nassistant: ${tag()}\n# Three\nPRIVATE`,
    'a.md',
  );
  expect([firstLines(chat), idsOf(chat)]).toEqual([
    ['Hi', '<Savepoint'],
    ['2de7b26897', '8e03e8f04a'],
  ]);
});

test('a saved chat whose last message ran on into the foot of the page is one with its longer copy', async () => {
  const early = `You said:\nHi\nChatGPT said:\n${tag()}\n`;
  const [short, long] = [`${early}It can make mistakes.`, `${early}You said:\nMore\nChatGPT said:\n${tag('Two.')}`];
  const both = await read({ 'a.txt': short, 'b.txt': long });
  expect([both.conversations.map(({ id }) => id), headlinesOf(both)]).toEqual([
    [(await chatIn(short, 'a.txt')).id],
    ['Use one grid.', 'Two.'],
  ]);
});
