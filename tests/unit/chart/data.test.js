import { expect, test } from 'vitest';
import { overviewOf } from '../../../src/site/trail/chart/overview.js';
import { states, trailOf } from '../trail/archive.js';
import { afterSeconds, chartOf, many } from './charts.js';

const timesOf = ({ points }) => points.map(({ at }) => at && new Date(at).toISOString());

test('fields and links survive the compact form', () => {
  const { byId } = chartOf([
    { category: '__proto__', importance: 'High', replacedByUnpublished: true },
    { project: null, function: 'revision', ...states('revises', 's1') },
  ]);
  expect(byId.get('s1')).toMatchObject({ project: 'homelab', category: '__proto__', importance: 'high' });
  expect(byId.get('s1').backlinks.map(({ from }) => from)).toEqual(['s2', null]);
  expect(byId.get('s2')).toMatchObject({ project: 'no_project', family: 'revision', category: null });
});

test('savepoints that share a timestamp are spread over its day or its second', () => {
  const stamps = ['2026-01-01', '2026-01-01', '2026-01-02T09:00:00Z', '2026-01-02T09:00:00Z', null];
  expect(timesOf(chartOf(stamps.map((timestamp) => ({ timestamp }))))).toEqual([
    '2026-01-01T06:00:00.000Z',
    '2026-01-01T18:00:00.000Z',
    '2026-01-02T09:00:00.000Z',
    '2026-01-02T09:00:00.500Z',
    null,
  ]);
});

test('the axis is in the site’s zone, which moves no date alone and no time without a zone', () => {
  const list = [
    { timestamp: '2026-01-01T02:00:00Z' },
    { timestamp: '2026-01-02' },
    { timestamp: '2026-01-03T02:00:00Z', timestampIsZoneless: true },
  ];
  expect(timesOf(chartOf(list, 'America/St_Johns'))).toEqual([
    '2025-12-31T22:30:00.000Z',
    '2026-01-02T12:00:00.000Z',
    '2026-01-03T02:00:00.000Z',
  ]);
});

test('the overview counts every savepoint in a few lanes, and stays small', () => {
  const functions = ['declaration', 'revision', 'drift', 'milestone', 'insight'];
  const list = many(3000, (index) => ({
    project: `project-${index % 97}`,
    function: functions[index % 5],
    timestamp: afterSeconds(index * 9000),
  }));
  const { lanes } = overviewOf(trailOf(list), 'UTC', 80);
  expect(lanes).toHaveLength(6);
  expect(lanes.at(-1)).toMatchObject({ label: '92 other projects', slug: undefined });
  expect(lanes.reduce((sum, { count }) => sum + count, 0)).toBe(3000);
  expect(JSON.stringify(lanes).length).toBeLessThan(10_000);
});

test('the overview centres a lone mark, and counts the undated', () => {
  const { lanes, undated } = overviewOf(trailOf([{}, { timestamp: null }]), 'UTC', 80);
  expect(lanes[0].marks).toEqual([{ family: 'declaration', status: 'standing', x: 50, y: 0 }]);
  expect(undated).toBe(1);
});
