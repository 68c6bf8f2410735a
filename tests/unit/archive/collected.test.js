import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveSettings } from '../../../src/config/settings.js';
import { planFor } from '../../../src/core/committed/update.js';
import { withoutPlaces } from '../../../src/core/data.js';
import { snapshotFrom } from '../../../src/core/snapshot.js';
import { readSources } from '../../../src/core/sources.js';
import { claudeLog, tag } from '../../support/archive.js';
import { COLLECTED } from '../../support/collect.js';
import { folderWith, writeFiles } from '../../support/files.js';

// A small stock of tags, so that retellings, references and withheld neighbours are common.
const tags = fc.constantFrom(
  tag('One.', { id: 'one', timestamp: '2026-03-14T09:00:00Z' }),
  tag('Two.', { supersedes: 'one', project: 'other', context: 'Ask kim@example.org.' }),
  tag('Three.', { timestamp: null, influence: 'secret' }),
  tag('Secret.', { id: 'secret', publish: 'false', supersedes: 'Two.' }),
  tag('Four.', { category: null }),
);
const prose = fc.constantFrom('Yes.', 'Why not?', '# Heading', 'API_KEY=abc123', 'many words '.repeat(450));
const text = fc
  .array(fc.oneof({ arbitrary: prose, weight: 3 }, tags), { minLength: 1, maxLength: 3 })
  .map((pieces) => pieces.join('\n\n'));
const turns = fc.array(fc.record({ text, back: fc.constantFrom(1, 1, 1, 3, 5) }), { minLength: 2, maxLength: 16 });
const archives = fc.record({
  chats: fc.array(turns, { maxLength: 2 }),
  notes: fc.array(fc.array(text, { maxLength: 4 }), { maxLength: 2 }),
});

const TOLD_TWICE_IN_ONE_NOTE = [
  [{ chats: [], notes: [[tag('One.'), tag('One.')]] }, 'excerpt'],
  [{ chats: [], notes: [[tag('One.')], [tag('One.'), tag('Two.'), '# Heading', tag('One.')]] }, 'none'],
];

function filesOf({ chats, notes }) {
  const log = (chat, number) =>
    claudeLog(
      chat.map(({ text, back }, index) => ({ text, parent: Math.max(index - back, Math.min(index - 1, 1)) })),
      { session: `chat-${number}`, title: 'A title' },
    );
  return Object.fromEntries([
    ['logs/.keep', ''],
    ...chats.map((chat, number) => [`logs/${number}.jsonl`, log(chat, number)]),
    ...notes.map((note, number) => [`logs/${number}.md`, note.join('\n\n')]),
  ]);
}

/** A collected file is opened only when an archive is made, so one reading serves however it changes. */
async function read(folder, paths) {
  const settings = resolveSettings({ sources: paths, cache: false }, folder);
  return { settings, sources: await readSources(settings) };
}

async function collect({ sources, settings }, context) {
  const into = join(settings.root, COLLECTED);
  const plan = await planFor(sources, settings, context, { into, adds: true, run: { prune: false } });
  if (plan.content) writeFiles(settings.root, { [COLLECTED]: plan.content });
  return plan;
}

async function published({ sources, settings }, context) {
  const { trail, archive } = await snapshotFrom(sources, settings, context);
  // A message's parent is its nearest listed ancestor, which an excerpt does not use.
  const excerpts = [...archive.excerpts].map(([id, { later, messages }]) => [
    id,
    later,
    messages.map(({ parent: _, ...message }) => message),
  ]);
  return {
    savepoints: trail.savepoints.map(withoutPlaces),
    conversations: archive.conversations,
    excerpts: excerpts.sort(),
  };
}

test('the collected file publishes what the logs do, alone or beside them, and collecting again changes nothing', async () => {
  await fc.assert(
    fc.asyncProperty(archives, fc.constantFrom('none', 'excerpt', 'full'), async (archive, context) => {
      const folder = folderWith(filesOf(archive));
      const logs = await read(folder, ['logs']);
      await collect(logs, context);
      const kept = await read(folder, ['kept']);
      const fromLogs = await published(logs, context);
      expect(await published(kept, context)).toEqual(fromLogs);
      expect(await published(await read(folder, ['kept', 'logs']), context)).toEqual(fromLogs);
      for (const source of [logs, kept]) expect((await collect(source, context)).content).toBeUndefined();
    }),
    { seed: 5, numRuns: 60, examples: TOLD_TWICE_IN_ONE_NOTE },
  );
});
