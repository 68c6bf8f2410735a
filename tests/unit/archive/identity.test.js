import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dateInFileName } from '../../../src/archive/extract/file-date.js';
import { claudeLog, tag } from '../../support/archive.js';
import { loadFiles } from '../../support/pipeline.js';

const sha = (text) => createHash('sha256').update(text).digest('hex').slice(0, 10);
const idsIn = async (files, options) => (await loadFiles(files, options)).trail.savepoints.map(({ id }) => id);

test('gives the published test vector', async () => {
  const note = tag('Back up snapshots, not live folders.', { timestamp: '2026-10-09T21:14:00Z' });
  expect(await idsIn({ 'a.md': note })).toEqual(['2026-10-09-012d469b70']);
});

test('ignores the spelling of the time, curly quotes, spacing, accents as typed and other fields', async () => {
  const plain = tag(`Caf\u00e9's "menu" stays.`, { timestamp: '2026-03-14T23:30:00Z' });
  const retyped = tag('Cafe\u0301’s   “menu”\u00a0stays.', { timestamp: '2026-03-15 01:30+02:00', project: 'other' });
  expect(await idsIn({ 'b.txt': retyped })).toEqual(await idsIn({ 'a.md': plain }));
});

test('is taken before masking', async () => {
  const files = { 'a.md': tag('Ask Contoso first.') };
  expect(await idsIn(files, { mask: ['Contoso'] })).toEqual([
    `2026-03-14-${sha('2026-03-14T09:30:00Z\nAsk Contoso first.')}`,
  ]);
});

test('hashes the written fields of a tag with no timestamp, and nothing inferred', async () => {
  const undated = tag('Use one grid.', { timestamp: null });
  const id = `undated-${sha('\nUse one grid.\n\ndesign\ndeclaration\n')}`;
  expect(await idsIn({ '2026-01-02.md': undated })).toEqual([id]);
  expect(await idsIn({ 'a.jsonl': claudeLog(['Mark it.', undated]) })).toEqual([id]);
});

test('knows a checkpoint by its name and the project that its source gives', async () => {
  const files = { 'a.md': '---\nproject: saga\n---\nRevision: ford-01\nAccepted timeline: they crossed.\n' };
  expect(await idsIn(files, { projects: { aliases: { saga: 'epic' } } })).toEqual([
    `undated-${sha('\nford-01\nsaga')}`,
  ]);
});

test('the names and order of files change nothing', async () => {
  const notes = [
    tag('One.'),
    tag('One.', { context: 'Added.' }),
    tag('One.', { context: 'Rival.' }),
    tag('Two.', { timestamp: null }),
  ];
  const read = async (ordered) => {
    const { trail } = await loadFiles(Object.fromEntries(ordered.map((note, index) => [`${index}.md`, note])));
    return trail.savepoints.map(({ id, context }) => [id, context]);
  };
  const expected = await read(notes);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(notes, { minLength: notes.length }), async (shuffled) => {
      expect(await read(shuffled)).toEqual(expected);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test.each([
  ['2026-03-14__plan.md', '2026-03-14'],
  ['notes 20260314.txt', '2026-03-14'],
  ['rollout-2026-01-02T18-39-45-019b.jsonl', '2026-01-02'],
  ['2026-13-40.md', null],
  ['20260314-aaaa-4bbb-8ccc-dddddddddddd.jsonl', null],
  ['2026-03-14/plan.md', null],
])('finds the date of %s', (name, date) => {
  expect(dateInFileName(name)).toBe(date);
});
