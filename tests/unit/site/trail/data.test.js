import { expect, test } from 'vitest';
import { branchView } from '../../../../src/site/savepoint/branch.js';
import { rowOf, WIDTH } from '../../../../src/site/trail/static/layout.js';
import { stripsOf } from '../../../../src/site/trail/static/strips.js';
import { lastRevisionsIn, originsIn } from '../../../../src/trail/history/branch.js';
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

const siteOf = (list) => {
  const trail = trailOf(list, { families: {}, threads: false });
  return { trail, dates: { timeZone: 'UTC' }, lastRevisionsOf: lastRevisionsIn(trail), originsOf: originsIn(trail) };
};

test('a savepoint’s own row stays small however long its chain, and has both its ends', () => {
  const site = siteOf(many(3000, (index) => (index > 0 ? states('revises', `s${index}`) : {})));
  const { row, ends } = branchView(site, site.trail.byId.get('s1500'));
  const ids = idsOf(row.marks);
  expect([ids.length, ids[0], ids[6], ids.at(-1), ...idsOf(ends)]).toEqual([13, 's1', 's1500', 's3000', 's3000']);
});

test('a lone mark is centred, and an undated one has a column', () => {
  const drawn = (list) => {
    const site = siteOf(list);
    const { marks, axis } = rowOf(site, site.trail.savepoints);
    return { xs: marks.map(({ x }) => x), ...axis };
  };
  expect(drawn([{}]).xs).toEqual([WIDTH / 2]);
  const { xs, undatedAt } = drawn([{}, { timestamp: null }]);
  expect(xs).toEqual([undatedAt / 2, (undatedAt + WIDTH) / 2]);
});

test('a strip has a mark for each of a few savepoints, and at most 90 bars for any number', () => {
  const stripOf = (count) => {
    const site = siteOf(many(count));
    const [{ marks, bars }] = stripsOf(site, [site.trail.savepoints]).strips;
    return [marks.length, bars.split('z').length - 1];
  };
  expect([stripOf(20), stripOf(2000)]).toEqual([
    [20, 0],
    [0, 90],
  ]);
});
