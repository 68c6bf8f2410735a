// The JSON file holds what the second release read in sources that it misread. It is never written again.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith, readTree } from '../../support/files.js';
import { loadFolder, textOf } from '../../support/pipeline.js';
import { read } from '../../support/sources.js';

const pathOf = (name) => fileURLToPath(new URL(`../../fixtures/released-ids/${name}`, import.meta.url));
const RELEASED = JSON.parse(readFileSync(pathOf('corrected.json'), 'utf8'));
const load = (name, options) =>
  loadFolder(folderWith(readTree(pathOf(`corrected/${name}`))), { context: 'full', ...options });

test.each(Object.keys(RELEASED))('in %s, a Save Point on any talk still leads to it', async (name) => {
  const { archive } = await load(name);
  const talk = RELEASED[name].filter(({ text }) => !text.includes('MACHINERY'));
  // Aider's second copy of a prompt is gone, and the first stands for it.
  for (const { conversation, id, text } of talk.filter(({ text }, at) => text !== talk[at - 1]?.text)) {
    const place = archive.movedMessages.get(id) ?? { conversation, branch: id };
    const message = archive.conversations.get(place.conversation)?.messages.find((one) => one.id === place.branch);
    expect(message && textOf(message)).toContain(text.startsWith('<Savepoint') ? '[savepoint]' : text);
  }
});

test.each(Object.keys(RELEASED))("in %s, a rule that names the conversation's id still applies", async (name) => {
  const assign = [{ project: 'Atlas', id: RELEASED[name].at(-1).conversation }];
  expect((await load(name, { projects: { assign } })).trail.savepoints).toMatchObject([{ project: 'Atlas' }]);
});

test('the messages after a stray tag keep their ids as the history grows', async () => {
  const text = readFileSync(pathOf('corrected/specstory-stray-tag/a.md'), 'utf8');
  const more =
    '_**Agent**_\n\n<tool-use data-tool-name="Bash"><details>\n</details></tool-use>\n\n_**User**_\n\nMore.\n';
  const [before, after] = await Promise.all(
    [text, text + more].map(async (one) => (await read({ 'a.md': one })).conversations[0].messages.map(({ id }) => id)),
  );
  expect(after.slice(0, -1)).toEqual(before);
});
