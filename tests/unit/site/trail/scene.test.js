import { expect, test } from 'vitest';
import { stepFrom } from '../../../../src/site/trail/chart/steps.js';
import { summaryOf } from '../../../../src/site/trail/chart/summary.js';
import { states } from '../../../support/trail.js';
import { idsOf, many, plotOf } from './charts.js';

const CHAIN = [
  {},
  states('revises', 's1'),
  { function: 'drift', ...states('drifts-from', 's1') },
  { project: 'shed', ...states('revises', 's2') },
  {},
  { timestamp: null, ...states('revises', 's5') },
];

function statusesAsOf(day) {
  const { scene } = plotOf(CHAIN, `as-of=${day}`);
  return scene.shown.filter(scene.isMadeByThen).map(scene.statusOf);
}

test('as of a day, only what had been made by its end counts', () => {
  expect(statusesAsOf('2025-12-31')).toEqual([]);
  expect(statusesAsOf('2026-01-01')).toEqual(['standing']);
  expect(statusesAsOf('2026-01-02')).toEqual(['superseded', 'standing']);
  expect(statusesAsOf('2026-12-31')).toEqual(['superseded', 'superseded', 'standing', 'standing', 'standing']);
});

test('a successor that a filter hides still supersedes', () => {
  const { scene } = plotOf(CHAIN, 'project=homelab');
  expect(scene.statusOf(scene.chart.byId.get('s2'))).toBe('superseded');
});

test('a lineage follows links both ways and across projects, up to the as-of day', () => {
  expect(idsOf(plotOf(CHAIN, 'selected=s3').scene.lineage)).toEqual(['s3', 's1', 's2', 's4']);
  expect(idsOf(plotOf(CHAIN, 'selected=s3&as-of=2026-01-03').scene.lineage)).toEqual(['s3', 's1', 's2']);
});

test.each([
  ['', 'later', 's1'],
  ['s2', 'later', 's3'],
  ['s1', 'earlier', undefined],
  ['s1', 'last', 's3'],
  ['s1', 'down', 's5'],
  ['s5', 'down', 's4'],
  ['s4', 'down', undefined],
  ['s1', 'descendant', 's2'],
  ['s2', 'descendant', 's4'],
  ['s3', 'descendant', undefined],
  ['s3', 'ancestor', 's1'],
  ['s4', 'ancestor', 's2'],
])('from "%s", a step %s leads to %s', (selected, step, id) => {
  const { scene, rows } = plotOf(CHAIN, `selected=${selected}`);
  expect(stepFrom(scene, rows, step)?.id).toBe(id);
});

test('a filter that hides the selection lights nothing, and says so', () => {
  const { scene, view, span } = plotOf(CHAIN, 'project=shed&selected=s1');
  expect([scene.selected, scene.lineage.size]).toEqual([undefined, 0]);
  expect(summaryOf(scene, view, span)).toContain('is hidden by a filter');
});

test('a range outside the archive shows no other dates, and says which there are', () => {
  const { scene, view, span, rows } = plotOf(many(3), 'from=2030-01-01&to=2030-02-01');
  expect(rows.filter(({ kind }) => kind === 'matter')).toEqual([]);
  expect(summaryOf(scene, view, span)).toContain(
    'None is in the range from 1 Jan 2030 up to 1 Feb 2030: they run from 1 Jan 2026 to 3 Jan 2026.',
  );
});

test('the summary says what the filters and the zoom leave', () => {
  const { scene, view, span } = plotOf(CHAIN, 'project=homelab&from=2026-01-02&to=2026-01-03');
  expect(summaryOf(scene, view, span)).toBe('5 of 6 savepoints in 1 project. 3 in view.');
});
