import { describe, expect, test } from 'vitest';
import { findingsOf, read, tag, tagsOf, textsOf } from '../../support/sources.js';

const FENCE = '```';
const at = (minute) => `2026-01-02 03:${String(minute).padStart(2, '0')}:00Z`;
const user = (text, minute) => `_**User${minute === undefined ? '' : ` (${at(minute)})`}**_\n\n${text}\n\n`;
const agent = (text, minute) => `_**Agent (m${minute === undefined ? '' : ` ${at(minute)}`})**_\n\n${text}\n\n`;
const opener = (name) => `<tool-use data-tool-type="generic" data-tool-name="${name}"><details>`;
const CLOSER = '</details></tool-use>';
const element = (name, body) => `${opener(name)}\n<summary>Tool use: **${name}**</summary>\n${body}\n${CLOSER}`;
const tool = (output, name = 'Bash', fence = FENCE) => element(name, `\n${fence}text\n${output}\n${fence}`);
const history = (...parts) => ({ 'atlas/.specstory/history/a.md': parts.join('') });
const chatOf = async (...parts) => (await read(history(...parts))).conversations[0];
const talkOf = ({ messages }) => messages.map(({ role, text }) => `${role}: ${text}`);

describe.each([
  ['dated', (minute) => minute],
  ['undated', () => undefined],
])('in a %s history, a tool hides no talk and shows no output', (_, time) => {
  const quoted = `${user('PRIVATE', time(1))}${agent(tool('PRIVATE'), time(2))}${agent('PRIVATE', time(3))}`;
  test.each([
    ['an opening tag in a line', tool(`a.md:4:${opener('Read')} PRIVATE`)],
    ['an opening tag on a line', tool(`${opener('Read')}\nPRIVATE`)],
    ['a closing tag on a line', tool(`${CLOSER}\nPRIVATE`)],
    ['other elements', tool('<think>\n<details>\nPRIVATE')],
    ['an open fence', tool(`${FENCE}js\nPRIVATE`)],
    ['a whole history', tool(quoted)],
    ['a whole history, in a longer fence', tool(quoted, 'Bash', '````')],
    ['the top of a history', tool(`${user('PRIVATE')}${agent(`${opener('Read')}\n${FENCE}\nPRIVATE\n${FENCE}`)}`)],
    ['a tag in thinking', `<think><details><summary>Thought</summary>\nPRIVATE ${opener('Read')}\n</details></think>`],
    ['escaped tags', tool('PRIVATE').replaceAll('<', '&lt;').replaceAll('>', '&gt;')],
    ['a tag that never closes', `<think>\nPRIVATE`],
  ])('with %s', async (_, block) => {
    const chat = await chatOf(
      user('u1', time(10)),
      agent(block, time(11)),
      agent('a1', time(12)),
      user(tag(), time(13)),
      agent(tool('PRIVATE'), time(14)),
      agent('a2', time(15)),
    );
    expect(textsOf(chat)).toEqual(['u1', 'a1', tag(), 'a2']);
  });
});

test('tags that a person pastes, or that a reply shows as code, end nothing', async () => {
  const [pasted, shown] = [CLOSER, opener('Read')].map((marker) => `See:\n\n${FENCE}\n${marker}\n${FENCE}`);
  const chat = await chatOf(
    user('u1'),
    agent(tool('PRIVATE')),
    user(pasted),
    agent(shown),
    user(tag()),
    agent(tool('PRIVATE')),
  );
  expect(textsOf(chat)).toEqual(['u1', pasted, expect.stringMatching(/^See:/), tag()]);
});

test('a file of 2025 has its tools between rules', async () => {
  const code = `${FENCE}bash\nnpm test\n${FENCE}\n\nRun that.`;
  const parts = [
    'I will look.',
    'Read file: /srv/PRIVATE.py',
    `${FENCE}bash\ncat a.md\n${FENCE}\n\n${FENCE}\nPRIVATE\n\n---\n\n${FENCE}\nPRIVATE\n${FENCE}\n\n---\n\nPRIVATE\n${FENCE}`,
    `${FENCE}diff\n+ PRIVATE\n${FENCE}\n\n${FENCE}diff\n+ PRIVATE\n${FENCE}`,
    '<details>\n  <summary>Listed PRIVATE</summary>\n</details>',
    `### Rule: style\n\n${FENCE}markdown\nPRIVATE\n\n---\n\nPRIVATE${FENCE}`,
    "Could not find file 'PRIVATE'.",
    'Tool use: **todo_write**\n\n- [ ] PRIVATE',
    `Tool use: **run**\n\n${FENCE}\nPRIVATE\n\n---\n\nPRIVATE\n${FENCE}`,
    code,
    tag(),
  ];
  const text = `# Grids (2025-03-01 09:00:00)\n\n${user('u1\n\n---')}_**Assistant**_\n\n${parts.join('\n\n---\n\n')}\n\n---\n`;
  const sources = await read(history(text));
  expect(sources.conversations).toMatchObject([{ title: 'Grids', messages: [{ time: '2025-03-01T09:00:00Z' }, {}] }]);
  expect(textsOf(sources.conversations[0])).toEqual(['u1', ['I will look.', code, tag()].join('\n\n---\n\n')]);
  expect(tagsOf(sources)).toMatchObject([{ line: text.slice(0, text.indexOf('<Savepoint')).split('\n').length }]);
});

test('spaces at the ends of its lines, and no last line break, hide no tool', async () => {
  const reply = [tag(), `${FENCE}bash\nls\n${FENCE}\n\n${FENCE}\nPRIVATE\n${FENCE}`, 'Done.', ''].join('\n\n---\n\n');
  const chat = await chatOf(`${user('u1')}_**Assistant**_\n\n${reply}`.trimEnd().replaceAll('\n', ' \n'));
  expect(textsOf(chat)[1]).toMatch(/\/>\s+---\s+Done\.$/);
});

test.each([
  ['8/29/2024, 6:27:08 PM', '2024-08-29T18:27:08Z'],
  ['5/6/2024, 6:27:08\u202fAM', '2024-05-06T06:27:08Z'],
  ['29.8.2024, 18:27:08', '2024-08-29T18:27:08Z'],
  ['05/06/2024, 18:27:08', null],
])('a file of 2024 is known anywhere, and %s is %s', async (written, time) => {
  const { conversations } = await read({ 'a.md': `## SpecStory\n\n## Grids (${written})\n\n${user(tag())}` });
  expect(conversations).toMatchObject([{ format: 'specstory', title: 'Grids', messages: [{ time }] }]);
});

test("an API error is not the model's, and a tag in a tool is accounted for", async () => {
  const error = `_**Agent (<synthetic> ${at(2)})**_\n\nAPI Error: PRIVATE\n\n`;
  const sources = await read(history(user(tag(), 1), error, agent(tool(tag('Quoted.')), 3)));
  expect([textsOf(sources.conversations[0]), findingsOf(sources)]).toEqual([[tag()], ['machinery-tag:21']]);
});

describe('asides', () => {
  const question = (text, ...labels) =>
    `**${text}**\n\nOptions:\n${labels.map((one) => `- **${one}** - PRIVATE\n`).join('')}\n`;
  const ask = (answer, ...questions) =>
    agent(element('AskUserQuestion', `${questions.join('')}\n**Answer:** ${answer}`));

  test('a plan and what was typed to refuse it are messages, and its approval is a pick', async () => {
    const refusal =
      "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nShorter.";
    const plan = (text, result) =>
      agent(
        element('ExitPlanMode', `\n**Input:**\n\n- plan: \`${text}\`\n\n**Result:**\n\n${FENCE}\n${result}\n${FENCE}`),
      );
    const chat = await chatOf(
      user('u1'),
      plan('Use `two` grids.', refusal),
      plan(tag(), 'User has approved your plan. PRIVATE'),
    );
    expect(talkOf(chat)).toEqual(['user: u1', 'assistant: Use `two` grids.', 'user: Shorter.', `assistant: ${tag()}`]);
    expect(chat.messages.map(({ picks }) => picks)).toEqual([undefined, undefined, undefined, [{ plan: true }]]);
  });

  test('an answer is a message if it was typed, and a pick if it is an option', async () => {
    const [size, colour] = [question('Size?', 'Small', 'Big, tall'), question('Colour?', 'No', 'Red')];
    const chat = await chatOf(user(tag()), agent('a1'), ask('Big, tall, No, make it blue', size, colour));
    expect(talkOf(chat).slice(1)).toEqual(['assistant: a1', 'user: No, make it blue']);
    expect(chat.messages[1].picks).toEqual([{ question: 'Size?', answer: 'Big, tall' }]);
  });
});
