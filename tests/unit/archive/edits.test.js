import { expect, test } from 'vitest';
import { claudeLog, tag } from '../../support/archive.js';
import { collectInto } from '../../support/collect.js';
import { folderWith } from '../../support/files.js';
import { everythingIn, excerptOf, loadFiles, loadFolder, rulesOf } from '../../support/pipeline.js';

const OLD = tag('Fire the OLD supplier.', {
  context: 'They OLD overcharged us.',
  keywords: 'OLD',
  project: 'OLD',
  function: 'OLD',
  id: 'supplier',
});
const EDIT = {
  headline: 'Change supplier.',
  context: 'Prices rose.',
  timestamp: '2026-03-13',
  project: 'shop',
  keywords: 'supply, cost',
  function: 'declaration',
};
const FILES = {
  'logs/a.jsonl': claudeLog(['We should fire the old supplier, I think.', OLD], { title: 'Fire the OLD supplier' }),
  'logs/b.md': `${OLD}\n\n# Later\n\n${tag('Go back.', { timestamp: '2026-04-01', supersedes: 'Fire the OLD supplier.' })}`,
};

test('an edit overrides every copy, keeps the id and the links, and leaves the old text nowhere', async () => {
  const [{ id }] = (await loadFiles(FILES)).trail.savepoints;
  const snapshot = await loadFiles(FILES, { context: 'full', edits: { [id]: EDIT } });
  expect(snapshot.trail.savepoints).toMatchObject([
    { ...EDIT, id, keywords: ['supply', 'cost'], edited: Object.keys(EDIT), status: 'superseded' },
    { supersedes: id, edited: [] },
  ]);
  expect(excerptOf(snapshot)[0]).toBe('We should [edited], I think.');
  expect(everythingIn(snapshot)).not.toMatch(/\bold\b/i);
  expect(rulesOf(snapshot)).toEqual(['retelling']);
});

test('collecting again takes the old text out of the file, which then says what was edited', async () => {
  const folder = folderWith({ ...FILES, 'none/.keep': '' });
  await collectInto(folder, { sources: ['logs'], context: 'full' });
  const { lines } = await collectInto(folder, { sources: ['none'], context: 'full', edits: { supplier: EDIT } });
  expect(lines.join()).not.toMatch(/\bold\b/i);
  const { trail } = await loadFolder(folder, { sources: ['kept'] });
  expect(trail.savepoints[0]).toMatchObject({
    headline: 'Change supplier.',
    edited: Object.keys(EDIT),
    status: 'superseded',
  });
});

test('an edit settles a conflict and the warnings about its field, and relabels a tag with no words', async () => {
  const copy = (context) => tag('Go.', { id: 'go', context, timestamp: '03/04/2026', function: null });
  const files = {
    'a.md': copy('One.'),
    'b.md': copy('Two.'),
    'c.md': '<Savepoint id:c category:x function:y timestamp:2026-05-05 />',
  };
  const edits = {
    go: { context: 'Three.', timestamp: '2026-04-03', function: 'revision', headline: '' },
    c: { function: 'z' },
  };
  const snapshot = await loadFiles(files, { edits });
  expect(snapshot.trail.savepoints).toMatchObject([
    { headline: 'Go.', edited: ['context', 'timestamp', 'function'] },
    { headline: 'z · x', headlineIsInferred: false },
  ]);
  expect(rulesOf(snapshot).sort()).toEqual(['missing-headline', 'retelling']);
});

test('an edit that fits nothing is a warning, and a time that cannot be read is an error', async () => {
  expect(rulesOf(await loadFiles({ 'a.md': tag('Go.') }, { edits: { gone: { headline: 'x' } } }))).toEqual([
    'unknown-edited-id',
  ]);
  expect(() => loadFiles({}, { edits: { a: { timestamp: 'soon' } } })).toThrow('An option is wrong');
});
