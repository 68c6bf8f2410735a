// The two JSON files hold the ids that each release gave to the sources beside them. They are never written again.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { formats } from '../../../src/formats/index.js';
import { folderWith } from '../../support/files.js';
import { loadFolder } from '../../support/pipeline.js';
import { readFolder } from '../../support/sources.js';

const pathOf = (name) => fileURLToPath(new URL(`../../fixtures/released-ids/${name}`, import.meta.url));
const idsOf = (release) => JSON.parse(readFileSync(pathOf(`${release}-release.json`), 'utf8'));
const [FIRST, SECOND] = ['first', 'second'].map(idsOf);

/** A copy, since reading a database can leave files beside it. */
function copyOf(name) {
  const folder = join(folderWith(), name);
  cpSync(pathOf(`sources/${name}`), folder, { recursive: true });
  return folder;
}

async function conversationsIn(name) {
  const folder = copyOf(name);
  return (await readFolder(folder)).conversations;
}

/** Each as its conversation's id, its own id and its first line. */
function messagesOf(conversations) {
  return conversations.flatMap(({ id, messages }) =>
    messages
      .filter(({ role }) => role !== 'note')
      .map((message) => `${id} ${message.id} ${message.text.split('\n')[0]}`),
  );
}

describe.each(Object.keys(SECOND))('%s', (name) => {
  test('every savepoint answers to the ids that the releases gave it', async () => {
    const { trail } = await loadFolder(copyOf(name), { records: ['adr'] });
    const known = trail.savepoints.flatMap(({ id, formerIds }) => [id, ...formerIds]);
    expect(known).toEqual(expect.arrayContaining([...SECOND[name].savepoints, ...(FIRST[name]?.savepoints ?? [])]));
    expect(trail.savepoints).toHaveLength(SECOND[name].savepoints.length);
  });

  test('every message has its released id, or is known to have moved', async () => {
    const conversations = await conversationsIn(name);
    const ids = (lines) => lines.map((line) => line.split(' ', 2).join(' '));
    const present = ids(messagesOf(conversations));
    expect(present).toEqual(ids(SECOND[name].messages));

    const moved = new Map(conversations.flatMap(({ movedMessages = [] }) => movedMessages));
    // The second release joined the two copies that the first had told apart, and kept the ids of neither.
    const first = name === 'chat-saved-twice' ? undefined : FIRST[name];
    const talk = (first?.messages ?? []).filter((line) => !line.includes('MACHINERY'));
    expect(ids(talk).filter((id) => !present.includes(id) && !moved.has(id.split(' ')[1]))).toEqual([]);
  });
});

test('every reader of chats has a source here', async () => {
  const read = await Promise.all(Object.keys(SECOND).map(conversationsIn));
  const used = read.flat().map(({ format }) => (format === 'markdown' ? 'note' : format));
  expect(formats.map(({ name }) => name).filter((name) => !used.includes(name))).toEqual(['bookkeeping', 'adr']);
});
