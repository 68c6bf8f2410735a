import fc from 'fast-check';
import { expect, test } from 'vitest';
import { captionsOf } from '../../../src/site/trail/chart/captions.js';
import { layOut, nearestSpot, positionOf } from '../../../src/site/trail/chart/layout.js';
import { holds, lengthOf } from '../../../src/site/trail/chart/span.js';
import { spanRevealing } from '../../../src/site/trail/chart/steps.js';
import { afterSeconds, many, plotOf } from './charts.js';

const spotsIn = ({ spots }) => [...spots.values()].flat();

test('every savepoint is in exactly one spot, inside its lane, and no spot hides another', () => {
  const savepoint = fc.record({
    project: fc.constantFrom('a', 'b'),
    timestamp: fc.option(fc.oneof(fc.nat(60), fc.nat(1e7)).map(afterSeconds)),
  });
  const archives = fc.array(savepoint, { minLength: 1, maxLength: 200, size: 'max' });
  const property = fc.property(archives, fc.constantFrom(320, 1000), (list, width) => {
    const { layout, frame, span } = plotOf(list, '', width);
    expect(spotsIn(layout).flatMap(({ points }) => points)).toHaveLength(list.length);
    expect(layout.spotOf.size).toBe(list.length);
    for (const [{ top, height }, spots] of layout.spots) {
      const placed = spots.map((spot) => ({ ...positionOf(spot, frame, span), isCell: Boolean(spot.bands) }));
      const isNear = (a, b) => Math.abs(a - b) < frame.pitch - 0.01;
      const hides = (a, b) => a !== b && isNear(a.x, b.x) && (a.isCell || b.isCell || isNear(a.y, b.y));
      expect(placed.filter((a) => placed.some((b) => hides(a, b)))).toEqual([]);
      expect(placed.filter(({ x, y }) => x < 0 || x > width || y <= top || y >= top + height)).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ['one minute', (index) => afterSeconds(index)],
  ['one second', () => afterSeconds(0)],
  ['one date', () => '2026-01-01'],
])('fifty savepoints in %s are one cell, and zooming parts them', (_, timestampOf) => {
  const list = [...many(50, (index) => ({ timestamp: timestampOf(index) })), { timestamp: '2026-12-01' }];
  const { layout, frame, span, scene } = plotOf(list);
  expect(spotsIn(layout).map(({ points }) => points.length)).toEqual([50, 1]);

  const point = scene.shown[25];
  const closer = spanRevealing(point, frame, span);
  expect(holds(closer, point.at)).toBe(true);
  expect(layOut(frame, lengthOf(closer)).spotOf.get(point).bands).toBeUndefined();
});

test('the pointer picks the nearest mark within reach', () => {
  const { layout, frame, span } = plotOf(many(30));
  const spot = spotsIn(layout)[7];
  const { x, y } = positionOf(spot, frame, span);
  expect(nearestSpot(layout, span, { x: x + 9, y: y - 9 }, 24)).toBe(spot);
  expect(nearestSpot(layout, span, { x, y: y - 30 }, 24)).toBeUndefined();
});

test('a few savepoints each have a line and a caption, and many have none', () => {
  const captionsFor = (count) => {
    const { layout, frame, span } = plotOf(many(count), '', 358);
    return captionsOf(layout, frame.tracks, span);
  };
  expect(new Set(captionsFor(9).map(({ y }) => y)).size).toBe(9);
  expect(captionsFor(60)).toEqual([]);
});
