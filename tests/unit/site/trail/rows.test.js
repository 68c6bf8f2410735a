import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelsOf } from '../../../../src/site/trail/chart/labels.js';
import { shapesOf } from '../../../../src/site/trail/chart/shapes.js';
import { noteOn } from '../../../../src/site/trail/chart/standing.js';
import { wrapped } from '../../../../src/site/trail/chart/text-fit.js';
import { states } from '../../../support/trail.js';
import { afterSeconds, idsOf, many, plotOf } from './charts.js';

const STORY = [
  {},
  { function: 'drift', ...states('drifts-from', 's1') },
  {
    function: 'revision',
    statedLinks: [...states('revises', 's1').statedLinks, ...states('answers', 's2').statedLinks],
  },
  { importance: 'high' },
  {},
  states('builds-on', 's3'),
];
const COLUMNS = { timeWidth: 700, undatedWidth: 64, origin: 0 };
const widthOf = (text) => text.length * 7;
const mattersOf = ({ rows }) => rows.filter(({ kind }) => kind === 'matter');

function shapesFor({ scene }, points, timeWidth = COLUMNS.timeWidth) {
  const xOf = ({ index }) => scene.shares[index] * timeWidth;
  return shapesOf(points, { ...COLUMNS, timeWidth, isMadeByThen: scene.isMadeByThen, xOf }, []);
}

const chainOf = (plot) => mattersOf(plot).find(({ key }) => key === 's1');
const rowsIn = (list, query) => mattersOf(plotOf(list, query)).map(({ points }) => idsOf(points));

test('a chain is one row, and the latest rows come first', () => {
  expect(rowsIn(STORY)).toEqual([['s6'], ['s5'], ['s4'], ['s1', 's2', 's3']]);
});

test('each branch of a split decision has a row, and a row keeps to one project', () => {
  const list = [
    {},
    states('revises', 's1'),
    states('revises', 's1'),
    states('revises', 's3'),
    { project: 'studio', ...states('revises', 's2') },
  ];
  const { scene, rows } = plotOf(list);
  expect(mattersOf({ rows }).map(({ head, points }) => [...idsOf(points), noteOn(head, points, scene)])).toEqual([
    ['s3', 's4', '4 Jan 2026 · replaced 1 decision · split from an earlier decision'],
    ['s1', 's2', '2 Jan 2026 · superseded · carried on in studio'],
    ['s5', '5 Jan 2026 · declaration · carries on from homelab'],
  ]);
});

test('every open drift ends a row, and those rows come first, however many and however old', () => {
  const drifts = many(20, () => ({ function: 'drift', importance: 'low', ...states('drifts-from', 's1') }));
  const { rows } = plotOf([{}, ...drifts, ...many(100, () => ({ importance: 'high' }))]);
  expect(idsOf(mattersOf({ rows }).map(({ head }) => head)).slice(0, 21)).toEqual([
    ...many(20, (index) => `s${21 - index}`),
    's121',
  ]);
  expect(rows.flatMap(({ points }) => points)).toHaveLength(121);
});

test.each([
  ['', 's3', '3 Jan 2026 · replaced 1 decision'],
  ['as-of=2026-01-02', 's2', '2 Jan 2026 · drift, still open · the decision stands'],
  ['as-of=2026-01-01', 's1', '1 Jan 2026 · declaration'],
  ['function=declaration&to=2026-01-01', 's1', '1 Jan 2026 · superseded'],
])('with "%s" the row ends in %s: %s', (query, id, note) => {
  const plot = plotOf(STORY, query);
  const { head, points } = chainOf(plot);
  expect([head.id, noteOn(head, points, plot.scene)]).toEqual([id, note]);
});

test('links are drawn up to the as-of day, and one that passes over a step dips', () => {
  const strokesFor = (query) => {
    const plot = plotOf(STORY, query);
    return shapesFor(plot, chainOf(plot).points)
      .strokes()
      .map(({ family, path }) => [family, path.includes('C')]);
  };
  expect(strokesFor('')).toEqual([
    ['drift', false],
    ['revision', true],
    ['drift', false],
  ]);
  expect(strokesFor('as-of=2026-01-02')).toEqual([['drift', false]]);
});

test('a project folds all but its notable and latest matters, opens, and loses nothing', () => {
  const list = many(200, (index) => (index < 30 ? { importance: 'high' } : {}));
  const [folded, open] = [plotOf(list), plotOf(list, 'open=homelab')];
  expect(idsOf(mattersOf(folded).map(({ head }) => head))).toEqual([
    ...many(5, (index) => `s${200 - index}`),
    ...many(11, (index) => `s${30 - index}`),
  ]);
  expect([folded, open].map(({ rows }) => rows[1].label)).toEqual(['Show all of homelab', 'Show fewer in homelab']);
  expect(plotOf(many(40)).rows.at(-1).label).toBe('24 more in homelab');
  expect(mattersOf(open)).toHaveLength(200);
  for (const { rows } of [folded, open]) expect(new Set(rows.flatMap(({ points }) => points)).size).toBe(200);
});

test('every savepoint of a row is in exactly one mark or cell, and none hides another', () => {
  const times = fc.array(fc.option(fc.nat(3e7), { freq: 10 }), { minLength: 1, maxLength: 120 });
  const property = fc.property(times, fc.integer({ min: 280, max: 900 }), (seconds, width) => {
    const plot = plotOf(seconds.map((second) => ({ timestamp: second === null ? null : afterSeconds(second) })));
    const { marks, cells } = shapesFor(plot, plot.scene.shown, width);
    const drawn = [...marks.map(({ point }) => point), ...cells.flatMap(({ points }) => points)];
    expect(idsOf(drawn).sort()).toEqual(idsOf(plot.scene.shown).sort());
    const xs = [...marks, ...cells].map(({ x }) => x).sort((a, b) => a - b);
    expect(xs.filter((x, index) => x < 0 || x > width + 69 || x - (xs[index - 1] ?? -10) < 9.99)).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('marks that move aside keep to their own column, dated or undated', () => {
  const xsOf = (list) => {
    const plot = plotOf(list);
    const { marks } = shapesOf(plot.scene.shown, { ...COLUMNS, isMadeByThen: () => true, xOf: () => 695 }, []);
    return marks.map(({ x }) => x);
  };
  expect(xsOf([{}, {}, {}, { timestamp: null }])).toEqual([662, 677, 692, 732]);
  expect(Math.min(...xsOf(many(6, () => ({ timestamp: null }))))).toBe(705);
});

test('labels stay in the row and over their marks, and never overlap', () => {
  const steps = fc.array(fc.record({ share: fc.nat(100), text: fc.lorem({ maxCount: 30 }) }), { maxLength: 8 });
  const property = fc.property(steps, fc.integer({ min: 280, max: 900 }), (list, width) => {
    const marks = list
      .map(({ share, text }) => ({ x: 8 + (share / 100) * (width - 16), text }))
      .sort((a, b) => a.x - b.x);
    const labels = labelsOf(marks, width, ({ text }) => text, widthOf);
    for (const [index, { x, width: own, mark }] of labels.entries()) {
      expect(x).toBeGreaterThanOrEqual(index > 0 ? labels[index - 1].x + labels[index - 1].width : 0);
      expect(x + own).toBeLessThanOrEqual(width);
      expect(Math.max(x - mark.x, mark.x - x - own)).toBeLessThan(12);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
});

test.each([
  ['Use one grid.', 2, ['Use one grid.']],
  ['Use one grid, and keep it for good.', 2, ['Use one grid, ', 'and keep it…']],
  ['バックアップはスナップショットで取ることにする', 1, ['バックアップはスナップショ…']],
  ['https://example.org/a/very/long/address', 1, ['https://examp…']],
])('%j fits in %i lines', (text, most, lines) => {
  expect(wrapped(text, 100, most, widthOf)).toEqual(lines);
});
