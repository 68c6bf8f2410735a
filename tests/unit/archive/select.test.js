import { expect, test } from 'vitest';
import { claudeLog, tag } from '../../support/archive.js';
import { headlinesOf, loadFiles, rulesOf } from '../../support/pipeline.js';

const files = {
  'a.md': [
    tag('January.', { timestamp: '2026-01-31T23:59:59Z', project: 'garden' }),
    tag('February.', { timestamp: '2026-02-01', project: 'Homelab', id: 'second' }),
    tag('March.', { timestamp: '2026-03-01T00:00:00Z' }),
  ].join('\n'),
};

test.each([
  [{ projects: { include: ['homelab'] } }, ['February.']],
  [{ projects: { exclude: ['GARDEN'] } }, ['February.', 'March.']],
  [{ projects: { exclude: ['unfiled'] } }, ['January.', 'February.']],
  [{ projects: { exclude: ['garden'], aliases: { garden: 'plot' } } }, ['February.', 'March.']],
  [{ since: '2026-02' }, ['February.', 'March.']],
  [{ until: '2026-01-31' }, ['January.']],
  [{ since: '2026', until: '2026-02' }, ['January.', 'February.']],
  [{ hide: ['second'] }, ['January.', 'March.']],
])('%j publishes %j', async (options, headlines) => {
  const loaded = await loadFiles(files, options);
  expect(headlinesOf(loaded)).toEqual(headlines);
  expect(loaded.archive.tally.withheld).toBe(3 - headlines.length);
});

test('hide takes an id in any case, or just its digest', async () => {
  const { id } = (await loadFiles(files)).trail.savepoints[0];
  for (const listed of [id.toUpperCase(), id.slice(-10)]) {
    expect(headlinesOf(await loadFiles(files, { hide: [listed] }))).toEqual(['February.', 'March.']);
  }
});

test('a date filter withholds what has no date', async () => {
  expect(headlinesOf(await loadFiles({ 'a.md': tag('Undated.', { timestamp: null }) }, { until: '2030' }))).toEqual([]);
});

test.each([
  ['publish:false', tag('One.', { publish: 'false' })],
  ['draft: true', `---\ndraft: true\n---\n${tag('One.')}`],
  ['status: draft', `---\nstatus: draft\n---\n${tag('One.')}`],
  ['publish: false', `---\npublish: false\n---\n${tag('One.')}`],
  ['draft among several statuses', `---\nstatus: [wip, draft]\n---\n${tag('One.')}`],
  ['draft after a stray blank line', `\n---\ndraft: true\n---\n${tag('One.')}`],
  ['a comment', `<!--\n${tag('One.')}\n-->`],
])('%s on any copy withholds the savepoint', async (_, copy) => {
  expect(headlinesOf(await loadFiles({ '2026-01-01.md': tag('One.'), 'copy.md': copy }))).toEqual([]);
});

test('a copy in an excluded project withholds the savepoint', async () => {
  const log = (session, start) => claudeLog(['Hi.', tag('One.')], { session, start, cwd: `/srv/${session}` });
  const logs = { 'a.jsonl': log('open', '2026-03-14T09:00:00Z'), 'b.jsonl': log('secret', '2026-03-14T10:00:00Z') };
  expect(headlinesOf(await loadFiles(logs, { projects: { exclude: ['secret'] } }))).toEqual([]);
});

test('a tag in a comment is accounted for', async () => {
  expect(rulesOf(await loadFiles({ 'a.md': `<!--\n${tag('One.')}\n-->` }))).toEqual(['tag-in-comment']);
});

test('no finding is about a withheld savepoint', async () => {
  expect(
    rulesOf(await loadFiles({ 'a.md': tag('One.', { category: null, publish: 'false', supersedes: 'x' }) })),
  ).toEqual([]);
});

test('a project to publish that matches nothing offers the nearest', async () => {
  const { archive } = await loadFiles(files, { projects: { include: ['gardn'] } });
  expect(archive.findings).toMatchObject([
    { severity: 'warning', message: 'No project is named "gardn". Did you mean "garden"?' },
  ]);
});

test('hiding by id is quiet, and warns when nothing has ever had the id', async () => {
  const { id } = (await loadFiles({ 'a.md': tag('One.') })).trail.savepoints[0];
  expect(rulesOf(await loadFiles({ 'a.md': tag('One.') }, { hide: [id] }))).toEqual([]);
  expect(rulesOf(await loadFiles({ 'a.jsonl': claudeLog(['Hi.', tag('One.')]) }, { hide: [id] }))).toEqual([]);
  expect(rulesOf(await loadFiles({ 'a.md': tag('One, edited.') }, { hide: [id] }))).toEqual(['likely-misspelt-rule']);
  const other = tag('Two.', { timestamp: '2026-04-01' });
  expect(rulesOf(await loadFiles({ 'a.md': other }, { hide: [id] }))).toEqual(['unknown-hidden-id']);
});
