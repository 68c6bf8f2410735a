import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ticksOf } from '../../../../src/site/trail/chart/ticks.js';
import { timeScaleOf } from '../../../../src/site/trail/chart/time-scale.js';
import { many, plotOf } from './charts.js';

const DAY = 86_400_000;

function ticksFor(timestamps, width = 700) {
  const { scene, span } = plotOf(timestamps.map((timestamp) => ({ timestamp })));
  return ticksOf({ ...scene, span, width, xOf: (time) => scene.scale.share(time) * width });
}
const labelsFor = (...given) => ticksFor(...given).map(({ label }) => label);

test('a long quiet stretch is folded and labelled, and the time after it is named in full', () => {
  expect(labelsFor(['2025-04-08', '2025-04-10', '2025-04-12', '2026-02-23', '2026-02-24'])).toEqual([
    '8 Apr 2025',
    '10 Apr',
    '12 Apr',
    '10 months',
    '23 Feb 2026',
    '24 Feb',
  ]);
});

test('steady work has no gap, and its ticks name the year where it changes', () => {
  expect(labelsFor(['2025-11-02', '2025-12-02', '2026-01-02', '2026-02-02', '2026-03-02'], 400)).toEqual([
    'Nov 2025',
    'Dec',
    '2026',
    'Feb',
    'Mar',
  ]);
});

test('a busy month gets most of the axis', () => {
  const busy = many(33, (index) => Date.UTC(2025, 3, 1) + index * DAY * 0.9);
  const { share } = timeScaleOf([...busy, ...many(8, (index) => Date.UTC(2025, 5 + index, 1))]);
  expect(share(busy.at(-1)) - share(busy[0])).toBeGreaterThan(0.4);
});

test('a day shows hours only if all its savepoints have one', () => {
  const timed = ['2026-03-01T09:10:00Z', '2026-03-01T15:20:00Z', '2026-03-01T21:30:00Z'];
  expect(labelsFor(timed)).toEqual(expect.arrayContaining(['15:00', '21:00']));
  expect(labelsFor(['2026-03-01', '2026-03-01', ...timed])).toEqual(['1 Mar 2026']);
});

test('at any size the scale keeps order and inverts, and its labels neither overlap nor run out', () => {
  const seconds = fc.array(
    fc.tuple(fc.nat(9), fc.nat(99)).map(([power, digits]) => 10 ** power * (1 + digits / 100)),
    { minLength: 1, maxLength: 40 },
  );
  const property = fc.property(seconds, fc.integer({ min: 280, max: 1200 }), (offsets, width) => {
    const scale = timeScaleOf(
      offsets.map((offset) => Date.UTC(2000, 0) + Math.round(offset) * 1000).sort((a, b) => a - b),
    );
    const shares = scale.times.map(scale.share);
    expect(shares.every((share, index) => share > (shares[index - 1] ?? 0) && share < 1)).toBe(true);
    expect(shares.map((share) => Math.round(scale.share.invert(share)))).toEqual(scale.times);

    const ticks = ticksOf({
      scale,
      width,
      span: scale.whole,
      hourless: new Set(),
      xOf: (time) => scale.share(time) * width,
    });
    const texts = ticks
      .filter(({ label }) => label)
      .map(({ x, label, width: gap }) => {
        const from = gap ? x + (gap - label.length * 6.4) / 2 : x;
        return { from, to: from + label.length * 6.4 };
      });
    expect(texts.length).toBeGreaterThan(0);
    expect(texts.filter(({ from, to }, index) => to > width || from < (texts[index - 1]?.to ?? 0) - 2)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
