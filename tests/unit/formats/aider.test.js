import { expect, test } from 'vitest';
import { read, tag, tagsOf } from '../../support/sources.js';

const typed = (text) => `\n${text.replace(/^.*$/gm, '#### $&  ')}\n`;
const output = (text) => `> ${text}  \n`;
const reply = (text) => `\n${text}\n\n`;
const historyOf = (...entries) => ({
  '.aider.chat.history.md': `\n# aider chat started at 2026-01-02 10:00:00\n\n${entries.join('')}`,
});
const talkIn = async (...entries) =>
  (await read(historyOf(...entries))).conversations[0].messages.map(({ role, text }) => `${role}: ${text}`);

test('what Aider sends to a model itself is no prompt', async () => {
  const plan = `One grid.\n\n${tag()}`;
  const talk = await talkIn(
    typed('/architect Which?'),
    typed('Which?'),
    reply(plan),
    output('Tokens: PRIVATE'),
    typed(plan),
    reply('Edited.'),
    typed('Add PRIVATE.ts to the chat? (Y)es/(N)o/(A)ll/(S)kip all [Yes]: all'),
    typed('/lint'),
    typed('# Fix any errors below, if possible.\n\nPRIVATE'),
    reply('Fixed.'),
    typed('Again.'),
    output('litellm.APIError'),
    typed('Again.'),
  );
  expect(talk).toEqual([
    'user: Which?',
    `assistant: ${plan}`,
    'assistant: Edited.',
    'assistant: Fixed.',
    'user: Again.',
    'user: Again.',
  ]);
});

test.each([
  ['> A quote.'],
  ['Before.\n\n> One  \n> and two.\n>\n> Three.\n\nA line  \nbroken.'],
  [`> ${tag('Quoted.').replaceAll('\n', '\n> ')}\n\nAfter.`],
])('a reply keeps its quote: %j', async (text) => {
  const talk = await talkIn(typed(tag()), reply(text), output('Tokens: PRIVATE\nCost: PRIVATE'), typed('u2'));
  expect(talk).toEqual([`user: ${tag()}`, `assistant: ${text}`, 'user: u2']);
});

test.each([['PRIVATE\n\nPRIVATE'], ['PRIVATE   \nPRIVATE   \nPRIVATE'], ['PRIVATE\n> PRIVATE\n\nPRIVATE']])(
  'output of several lines is left out: %j',
  async (text) => {
    const talk = await talkIn(
      typed('/run ls'),
      output(text),
      typed(tag()),
      reply('a1'),
      output('Tokens: 9'),
      output(text),
    );
    expect(talk).toEqual([`user: ${tag()}`, 'assistant: a1']);
  },
);

test('a tag that is logged twice is read once, on its first line', async () => {
  const sources = await read(historyOf(typed(`/ask ${tag()}`), typed(tag()), reply('a1')));
  expect([tagsOf(sources), sources.findings]).toMatchObject([[{ line: 5 }], []]);
});
