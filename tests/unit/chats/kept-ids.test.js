import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, writeFiles } from '../../support/files.js';
import { loadFolder } from '../../support/pipeline.js';
import { jsonl, read, shapeOf, tag } from '../../support/sources.js';

const labelled = (texts) =>
  texts.map((text, at) => `${at % 2 ? '**Assistant:**' : '**User:**'}\n\n${text}\n\n`).join('');
const bare = (texts) => jsonl(texts.map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content })));
const CHAT = ['Hi', 'Hello.', 'Which grid?', `One.\n\n${tag()}`];

/** Each chat as its id and those of its messages. */
async function idsIn(folder) {
  const { archive } = await loadFolder(folder, { context: 'full' });
  return [...archive.conversations.values()].map(({ id, messages }) => [id, ...messages.map((one) => one.id)]);
}

describe.each([
  ['a.md', labelled],
  ['a.jsonl', bare],
])('a chat in %s keeps its ids', (name, write) => {
  const CHANGES = [
    ['an earlier answer is regenerated', CHAT.with(1, 'Good morning.')],
    ['the answer with its tag is regenerated', CHAT.with(3, `Two.\n\n${tag('Use two grids.')}`)],
    ['it gains a tag before its first', CHAT.with(1, `Hello.\n\n${tag('Begin.')}`)],
    ['its first prompt gains a tag', CHAT.with(0, `Hi\n\n${tag('Begin.')}`)],
  ];

  test.each(CHANGES)('when %s', async (_, changed) => {
    const folder = folderWith({ [name]: write(CHAT) });
    const before = await idsIn(folder);
    writeFiles(folder, { [name]: write(changed) });
    expect([await idsIn(folder), await idsIn(folder)]).toEqual([before, before]);
  });

  test('when it is saved under another name too, and an old copy that turns up gets others', async () => {
    const folder = folderWith({ [name]: write(CHAT) });
    const before = await idsIn(folder);
    rmSync(join(folder, name));
    writeFiles(folder, { [`new/${name}`]: write(CHANGES[0][1]) });
    expect(await idsIn(folder)).toEqual(before);
    writeFiles(folder, { [name]: write(CHAT) });
    const ids = (await loadFolder(folder)).archive.learnt.flatMap(({ type, id }) => (type === 'chat' ? id : []));
    expect([ids.includes(before[0][0]), new Set(ids).size]).toEqual([true, 2]);
  });

  test('and does not pass them to another chat that opens alike', async () => {
    const folder = folderWith({ [name]: write(CHAT) });
    const [[id]] = await idsIn(folder);
    writeFiles(folder, { [name]: write(['Hi', 'Hello.', 'Which font?', tag('Use a serif.')]) });
    expect((await idsIn(folder)).flat()).not.toContain(id);
  });
});

describe('a copy in which a later answer was regenerated', () => {
  const [first, second] = [
    [...CHAT, 'Why?', 'It aligns.'],
    [...CHAT, 'Why?', 'It is simpler.', 'Good.'],
  ].map(labelled);

  test('is a branch of the same conversation, with no need to remember', async () => {
    const [alone] = (await read({ 'b.md': first })).conversations;
    const { conversations } = await read({ 'a.md': second, 'b.md': first, 'c.md': `${second}**Assistant:** Thanks.` });
    expect(conversations).toMatchObject([{ id: alone.id }]);
    expect(conversations[0].messages.slice(0, 6).map(({ id }) => id)).toEqual(alone.messages.map(({ id }) => id));
    expect(shapeOf(conversations[0]).slice(5)).toEqual([
      'Why? > It aligns.',
      'Why? > It is simpler.',
      'It is simpler. > Good.',
      'Good. > Thanks.',
    ]);
  });

  test('is not mistaken for a chat that only shares its instructions', async () => {
    const files = ['Grids?', 'Fonts?'].map((prompt) => [
      `${prompt[0]}.md`,
      labelled([tag(), 'Understood.', prompt, 'Yes.']),
    ]);
    expect((await read(Object.fromEntries(files))).conversations).toHaveLength(2);
  });
});
