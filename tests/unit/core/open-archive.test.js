import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openArchive } from '../../../src/index.js';
import { claudeLog, tag } from '../../support/archive.js';
import { folderWith, writeFiles } from '../../support/files.js';

const FILES = {
  'savepoint-trail.config.json': '{ "sources": ["notes"] }',
  'notes/a.md': tag('Keep the ledger in CSV.', { id: 'csv', project: 'shop', timestamp: '2026-01-01' }),
  'notes/b.jsonl': claudeLog([
    ...['One?', 'One.', 'Two?', 'Two.', 'Three?', 'Three.', 'Four?', 'Four.', 'Is CSV too slow?'],
    tag('Move the ledger to SQLite.', { id: 'sqlite', project: 'shop', timestamp: '2026-02-01', supersedes: 'csv' }),
  ]),
};

async function open(options) {
  const folder = folderWith(FILES);
  const config = join(folder, 'savepoint-trail.config.json');
  return { folder, archive: await openArchive({ config, cache: false, ...options }) };
}

test('an archive lists, searches, shows and briefs', async () => {
  const { archive } = await open();
  expect(archive.savepoints.map(({ name, status }) => [name, status])).toEqual([
    ['csv', 'superseded'],
    ['sqlite', 'standing'],
  ]);
  expect(archive.findings.map(({ rule }) => rule)).toContain('no-context');
  expect((await archive.search('ledger')).savepoints).toHaveLength(2);
  expect(await archive.search('slow', { limit: 1 })).toMatchObject({
    schemaVersion: 1,
    savepoints: [{ name: 'sqlite', matches: [{ in: "the author's message", text: 'Is CSV too slow?' }] }],
  });
  expect((await archive.get('2026-01')).backlinks).toMatchObject([{ from: archive.savepoints[1].id }]);
  expect(await archive.brief('SHOP')).toContain('SQLite');
  expect(await archive.brief('shop', { asOf: 'csv' })).not.toContain('SQLite');
});

test('get reaches beyond the excerpt, unless only tags may be shown', async () => {
  const { archive } = await open();
  expect((await archive.get('sqlite')).excerpt.messages[0].text).not.toBe('One?');
  expect((await archive.get('sqlite', { before: 20 })).excerpt.messages[0].text).toBe('One?');
  const tagsOnly = await open({ context: 'none' });
  expect((await tagsOnly.archive.get('sqlite', { before: 20 })).excerpt).toBeNull();
});

test('a question with no answer rejects with the fix', async () => {
  const { archive } = await open();
  await expect(archive.get('2026')).rejects.toThrow('fits 2 savepoints');
  await expect(archive.brief('shpo')).rejects.toThrow('Did you mean "shop"?');
  await expect(archive.search(' ')).rejects.toMatchObject({ name: 'TrailError' });
});

test('refresh follows the sources and the configuration, and a failed one changes nothing', async () => {
  const { folder, archive } = await open();
  await archive.search('ledger');
  writeFiles(folder, {
    'notes/c.md': tag('Back the ledger up.', { id: 'backup' }),
    'savepoint-trail.config.json': '{ "sources": ["notes"], "hide": ["csv"] }',
  });
  await archive.refresh();
  const found = async () => (await archive.search('ledger')).savepoints.map(({ name }) => name).sort();
  expect(await found()).toEqual(['backup', 'sqlite']);

  rmSync(join(folder, 'notes'), { recursive: true });
  await expect(archive.refresh()).rejects.toMatchObject({ name: 'TrailError' });
  expect(await found()).toEqual(['backup', 'sqlite']);
});
