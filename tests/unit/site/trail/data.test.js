import { expect, test } from 'vitest';
import { latestMatters, matterAround, WIDTH } from '../../../../src/site/trail/still/layout.js';
import { states, trailOf } from '../../../support/trail.js';
import { chartOf, idsOf, many } from './charts.js';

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

test('the home page leads with the matters that changed last', () => {
  const list = [{}, states('revises', 's1'), {}, states('revises', 's3'), {}, {}];
  const { rows } = latestMatters(trailOf(list), 'UTC', 3);
  expect(idsOf(rows.map(({ head }) => head))).toEqual(['s4', 's2', 's6']);
});

test('a savepoint’s own row stays small however long its chain, and has both its ends', () => {
  const trail = trailOf(many(3000, (index) => (index > 0 ? states('revises', `s${index}`) : {})));
  const [{ head, note, marks }] = matterAround(trail, 'UTC', trail.byId.get('s1500')).rows;
  const ids = idsOf(marks);
  expect([ids.length, ids[0], ids[6], ids.at(-1), head.id]).toEqual([13, 's1', 's1500', 's3000', 's3000']);
  expect(note).toBe('19 Mar 2034 · replaced 2,999 decisions');
});

test('a lone mark is centred, and an undated one has a column', () => {
  const xsOf = (list) =>
    latestMatters(trailOf(list, { families: {}, threads: false }), 'UTC', 5).rows.map(({ marks }) => marks[0].x);
  expect(xsOf([{}])).toEqual([WIDTH / 2]);
  const { undatedAt } = latestMatters(trailOf([{}, { timestamp: null }]), 'UTC', 5);
  expect(xsOf([{}, { timestamp: null }])).toEqual([undatedAt / 2, (undatedAt + WIDTH) / 2]);
});
