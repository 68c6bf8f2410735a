// What every format must do. A new format needs only its entry in writers.js.
import { describe, expect, test } from 'vitest';
import { formats } from '../../../src/formats/index.js';
import { findingsOf, headlinesOf, read, tag, textsOf } from '../../support/sources.js';
import { WRITERS } from '../../support/writers.js';

const SECRET = `PRIVATE\n${tag('A PRIVATE tag.')}`;
const OPENING = [`Café or tea?\n\n${tag('Asked.')}`, `Tea, €2.\n\n${tag('Answered.')}`];
const LONGER = [...OPENING, 'And then?', `The end. ${'€'.repeat(3000)}`];
const unindented = (texts) => texts.map((text) => text.replace(/^[ \xa0]+/gm, ''));

test('every format that holds chats is tested here', () => {
  const tested = Object.values(WRITERS).map(({ reader, about }) => reader ?? about.format);
  expect(formats.map(({ name }) => name).filter((name) => !tested.includes(name))).toEqual(['bookkeeping', 'adr']);
});

describe.each(Object.entries(WRITERS))('%s', (_, { write, about, isUndated, isOneExchangeEach }) => {
  const readChat = (texts) => read(Object.fromEntries([write(texts, SECRET)]));

  test('a tag in a prompt and in a reply is found, and one in machinery is only counted', async () => {
    const sources = await readChat(LONGER);
    expect(sources.conversations).toMatchObject([about]);
    const [conversation] = sources.conversations;
    const texts = isOneExchangeEach ? OPENING : LONGER;
    expect(unindented(textsOf(conversation))).toEqual(unindented(texts));
    expect(conversation.messages).toMatchObject(
      texts.map((_, at) => ({ role: at % 2 ? 'assistant' : 'user', kept: true })),
    );
    expect(conversation.messages[0].time).toBe(isUndated ? null : '2026-01-02T03:04:05Z');
    expect(headlinesOf(sources)).toEqual(['Asked.', 'Answered.']);
    expect(JSON.stringify(sources)).not.toContain('PRIVATE');
    expect(sources.findings.map(({ rule }) => rule)).toEqual(['machinery-tag']);
  });

  test('a file that is cut off loses only its end', async () => {
    const [name, content] = write(LONGER, SECRET);
    const bytes = Buffer.from(content);
    const isDatabase = Buffer.isBuffer(content);
    // In the middle of a character, except in a page, which is all one line.
    const cut = bytes.lastIndexOf('€') + (name.endsWith('.html') ? 0 : 1);
    const sources = await read({ [name]: bytes.subarray(0, isDatabase ? -4096 : cut) });
    // A database's last pages may be those that lead to the others.
    if (isDatabase && sources.conversations.length === 0) expect(findingsOf(sources)).toContain('broken-database');
    else expect(unindented(textsOf(sources.conversations[0]).slice(0, 2))).toEqual(unindented(OPENING));
    expect(JSON.stringify(sources)).not.toContain('PRIVATE');
  });

  test('ids stay as the chat grows, also beside its earlier copy', async () => {
    const idsOf = ({ conversations }) => conversations.map(({ id, messages }) => [id, messages[0].id, messages[1].id]);
    const [[name, early], [, late]] = [write(OPENING, SECRET), write(LONGER, SECRET)];
    const ids = idsOf(await readChat(OPENING));
    expect(idsOf(await read({ [`moved/${name}`]: late }))).toEqual(ids);
    expect(idsOf(await read({ [`a/${name}`]: late, [`b/${name}`]: early }))).toEqual(ids);
  });
});
