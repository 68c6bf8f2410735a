import { expect, test } from 'vitest';
import { arcsOf } from '../../../src/site/trail/chart/arcs.js';
import { lanesOf } from '../../../src/site/trail/chart/lanes.js';
import { stepFrom } from '../../../src/site/trail/chart/steps.js';
import { summaryOf } from '../../../src/site/trail/chart/summary.js';
import { states } from '../trail/archive.js';
import { chartOf, idsOf, many, plotOf } from './charts.js';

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
  return scene.shown.filter(scene.isKnown).map(scene.statusOf);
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

test('arcs are those of the lineage, or all when nothing is selected', () => {
  const familiesFor = (query) => {
    const { scene, layout, span } = plotOf(CHAIN, query);
    return arcsOf(scene, layout, span).map(({ family }) => family);
  };
  expect(familiesFor('')).toEqual(['revision', 'drift', 'revision', 'revision']);
  expect(familiesFor('selected=s5')).toEqual(['revision']);
  expect(familiesFor('as-of=2026-01-02')).toEqual(['revision']);
});

test.each([
  ['', 'later', 's1'],
  ['s2', 'later', 's3'],
  ['s1', 'earlier', undefined],
  ['s1', 'last', 's6'],
  ['s1', 'down', 's4'],
  ['s4', 'down', undefined],
  ['s3', 'descendant', 's4'],
])('from "%s", a step %s leads to %s', (selected, step, id) => {
  const { scene, span } = plotOf(CHAIN, `selected=${selected}`);
  expect(stepFrom(scene, step, span)?.id).toBe(id);
});

test('an opened project has a bounded number of lanes, loses nothing, and shows the selected thread', () => {
  const { points, projects } = chartOf(many(203));
  const threads = many(100, (index) => ({ label: `thread ${index}` }));
  const threaded = points.map((point, index) => ({ ...point, thread: threads[Math.floor(index / 2)] ?? null }));
  const lanes = lanesOf(threaded, projects, ['homelab'], threaded[199]);
  expect(lanes.slice(-3).map(({ label }) => label)).toEqual(['thread 99', '75 more threads', 'In no thread']);
  expect(idsOf(lanes.flatMap((lane) => lane.points)).sort()).toEqual(idsOf(points).sort());
});

test('the summary says what the filters and the zoom leave', () => {
  const { scene, view, span } = plotOf(CHAIN, 'project=homelab&from=2026-01-02&to=2026-01-03');
  expect(summaryOf(scene, view, span)).toBe('5 of 6 savepoints in 1 project. 3 in view.');
});
