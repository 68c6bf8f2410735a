import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { claudeLog, tag } from '../../support/archive.js';
import { headlinesOf, loadFiles, rulesOf } from '../../support/pipeline.js';

const first = ({ trail }) => trail.savepoints[0];

test('a retelling is one savepoint, whose original is the earliest message', async () => {
  const loaded = await loadFiles({
    'a.jsonl': claudeLog(['Again?', tag('One.')], { session: 'a', start: '2026-03-14T12:00:00Z' }),
    'b.jsonl': claudeLog(['Mark it.', tag('One.')], { session: 'b' }),
    'c.md': tag('One.'),
  });
  expect(first(loaded).sources.map(({ path, line }) => `${basename(path)}:${line}`)).toEqual([
    'b.jsonl:2',
    'a.jsonl:2',
    'c.md:1',
  ]);
  expect(rulesOf(loaded)).toEqual(['retelling']);
});

test('a copy that only adds fields fills them in', async () => {
  const loaded = await loadFiles({
    '2026-03-14.md': tag('One.', { protocol_version: '3.1' }),
    '2026-03-15.md': tag('One.', { context: 'Because.', keywords: 'a, b', author: 'me' }),
  });
  expect(first(loaded)).toMatchObject({ context: 'Because.', keywords: ['a', 'b'], extra: { author: 'me' } });
  expect(rulesOf(loaded)).not.toContain('conflict');
});

test('a copy that changes a field is a conflict at both places, and the original stands', async () => {
  const loaded = await loadFiles({
    '2026-03-14.md': tag('One.', { context: 'First.' }),
    '2026-03-15.md': tag('One.', { context: 'Second.', importance: 'high' }),
  });
  expect(first(loaded)).toMatchObject({ context: 'First.', importance: null });
  const conflicts = loaded.archive.findings.filter(({ rule }) => rule === 'conflict');
  expect(conflicts.map(({ path }) => basename(path))).toEqual(['2026-03-14.md', '2026-03-15.md']);
});

test('masking never makes a conflict', async () => {
  const loaded = await loadFiles({
    'a.md': tag('One.', { context: 'Mail kim@example.org from /home/kim/work.' }),
    'b.md': tag('One.', { context: 'Mail [masked] from ~/work.' }),
  });
  expect(rulesOf(loaded)).toEqual(['retelling']);
});

test('a tilde that is no home folder hides no conflict', async () => {
  const files = {
    'a.md': tag('One.', { context: 'Takes ~5 min.' }),
    'b.md': tag('One.', { context: 'Takes 45 min.' }),
  };
  expect(rulesOf(await loadFiles(files))).toContain('conflict');
});

test.each(['/', '.', './', '**', '~'])('the assign path %j is no crash', async (path) => {
  expect(
    headlinesOf(await loadFiles({ 'a.md': tag('One.') }, { projects: { assign: [{ project: 'x', path }] } })),
  ).toEqual(['One.']);
});

test('a changed checkpoint is a conflict', async () => {
  const checkpoint = (place) => `Revision: ford-01\nAccepted timeline: they crossed.\nLocation: ${place}\n`;
  expect(rulesOf(await loadFiles({ 'a.md': checkpoint('ford'), 'b.md': checkpoint('inn') }))).toContain('conflict');
});

test('a missing time comes from the message, then the file name, and undated ones come last', async () => {
  const undated = (headline) => tag(headline, { timestamp: null });
  const { trail } = await loadFiles({
    'a.md': undated('None.'),
    '2026-05-01.md': undated('File.'),
    '2020-01-01.jsonl': claudeLog(['Mark it.', undated('Message.')]),
  });
  expect(trail.savepoints.map(({ timestamp, timestampFrom }) => [timestamp, timestampFrom])).toEqual([
    ['2026-03-14T09:00:01Z', 'message'],
    ['2026-05-01', 'file-name'],
    [null, null],
  ]);
});

test.each([
  ['2026-03-16T09:00:00Z', ['timestamp-mismatch']],
  ['2026-03-15T08:00:00Z', []],
  ['2026-03-13', []],
])('a tag dated %s in a message of 14 March gives %j', async (timestamp, rules) => {
  expect(rulesOf(await loadFiles({ 'a.jsonl': claudeLog(['Mark it.', tag('One.', { timestamp })]) }))).toEqual(rules);
});

test('is abandoned only when no telling is on a kept branch', async () => {
  const rewound = (ending) => claudeLog(['Start.', 'Yes.', 'Try A.', tag('A.'), { text: 'Try B.', parent: 1 }, ending]);
  expect(first(await loadFiles({ 'a.jsonl': rewound('Fine.') })).status).toBe('abandoned');
  expect(first(await loadFiles({ 'a.jsonl': rewound(tag('A.')) })).status).toBe('standing');
});

test('files by tag, then rule, then source, with aliases and one spelling', async () => {
  const at = (day, fields) => tag(`Day ${day}.`, { timestamp: `2026-03-${day}`, ...fields });
  const loaded = await loadFiles(
    {
      'a.md': [at(10, { project: 'Garden' }), at(11, { project: 'plot' }), at(12)].join('\n\n'),
      'novel/b.md': at(13),
      'c.jsonl': claudeLog(['Hi.', at(14)], { session: 'c', title: 'Planning the Kitchen refit' }),
      'd.jsonl': claudeLog(['Hi.', at(15)], { session: 'd' }),
    },
    {
      projects: {
        aliases: { PLOT: 'garden' },
        assign: [
          { project: 'book', path: 'novel/**' },
          { project: 'house', title: 'kitchen' },
        ],
      },
    },
  );
  expect(headlinesOf(loaded)).toHaveLength(6);
  expect(loaded.trail.savepoints.map(({ project, projectFrom }) => `${project} ${projectFrom}`)).toEqual([
    'Garden tag',
    'Garden tag',
    'null null',
    'book rule',
    'house rule',
    'Garden source',
  ]);
});

test('files one savepoint by its id', async () => {
  const files = { 'a.md': tag('One.') };
  const { id } = first(await loadFiles(files));
  expect(first(await loadFiles(files, { projects: { assign: [{ project: 'x', id }] } })).project).toBe('x');
});

test('links a note to its public file, and never a log', async () => {
  const files = { 'my notes/a.md': `\n${tag('One.')}`, 'b.jsonl': claudeLog(['Hi.', tag('One.')]) };
  const loaded = await loadFiles(files, { sourceUrl: 'https://example.org/{path}#L{line}' });
  expect(first(loaded).sources.map(({ url }) => url)).toEqual([null, 'https://example.org/my%20notes/a.md#L2']);
});
