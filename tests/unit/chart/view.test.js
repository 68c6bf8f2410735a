import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ticksOf } from '../../../src/site/trail/chart/ticks.js';
import { readView, writeView } from '../../../src/site/trail/chart/view.js';
import { many, plotOf } from './charts.js';

const spanOf = (from, to) => ({ from: Date.parse(from), to: Date.parse(to) });

test.each([
  '',
  '?q=a+%26+b&project=shed&function=revision&category=ops&importance=high&as-of=2026-03-01&open=a&open=b&list=2',
  '?from=2026-01-01T00:00&to=2026-02-01T12:30&selected=2026-01-05-0123456789',
  '?from=2026-01-01T10:00:00.250&to=2026-01-01T10:00:01.000',
  '?from=2026-01-01T00:00',
])('the view "%s" is written as it was read', (search) => {
  expect(writeView(readView(search))).toBe(search);
});

test.each([
  'as-of=2026-02-30',
  'as-of=1',
  'from=soon',
  'from=2026-02-01&to=2026-01-01',
  'to=2026-01-01T25:00',
  'list=-1',
])('%s is left out', (search) => expect(readView(search)).toEqual(readView('')));

test('a day given as the end is included', () => {
  expect(readView('from=2026-03-01&to=2026-03-01').span).toEqual(spanOf('2026-03-01', '2026-03-02'));
});

test.each(['from=2030-01-01', 'to=2001-01-01', 'from=0001-01-01&to=9999-12-31'])(
  '%s stays in the archive',
  (search) => {
    const { span, scene } = plotOf(many(30), search);
    expect(span.from).toBeGreaterThanOrEqual(scene.chart.whole.from);
    expect(span.to).toBeLessThanOrEqual(scene.chart.whole.to);
    expect(span.to - span.from).toBeGreaterThan(86_400_000);
  },
);

test('ticks name the year or the day where it changes', () => {
  const words = (span) => ticksOf(span, 4).map(({ label, context }) => `${label} ${context}`.trim());
  expect(words(spanOf('2025-10-20', '2026-02-10'))).toEqual(['Nov 2025', 'Dec', 'Jan 2026', 'Feb']);
  expect(words(spanOf('2026-03-01T22:30Z', '2026-03-02T01:30Z'))).toEqual([
    '23:00 1 Mar 2026',
    '00:00 2 Mar 2026',
    '01:00',
  ]);
});

test('at any zoom, ticks are neither too few nor too many', () => {
  const spans = fc.tuple(
    fc.integer({ min: 0, max: 2e9 }),
    fc.integer({ min: 20, max: 120 }),
    fc.integer({ min: 4, max: 12 }),
  );
  const property = fc.property(spans, ([seconds, scale, count]) => {
    const ticks = ticksOf({ from: seconds * 1000, to: seconds * 1000 + 10 ** (scale / 10) }, count);
    expect(ticks.length).toBeGreaterThanOrEqual(2);
    expect(ticks.length).toBeLessThanOrEqual(count * 1.5);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
