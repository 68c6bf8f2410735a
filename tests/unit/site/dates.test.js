import { expect, test } from 'vitest';
import { createDates, spanLabel } from '../../../src/site/shared/dates.js';

test.each([
  ['UTC', '2026-10-09T21:14:00Z', false, '9 October 2026, 21:14 UTC'],
  ['Asia/Tokyo', '2026-10-09T21:14:00Z', false, '10 October 2026, 06:14 Asia/Tokyo'],
  ['Asia/Tokyo', '2026-10-09T21:14:00Z', true, '9 October 2026, 21:14'],
  ['America/Lima', '2026-10-09', false, '9 October 2026'],
  ['UTC', null, false, 'Undated'],
])('in %s, %s (zoneless: %s) is shown as %s', (zone, timestamp, timestampIsZoneless, shown) => {
  expect(createDates(zone).full({ timestamp, timestampIsZoneless })).toBe(shown);
});

test.each([
  [['2026-03-01', '2026-11-02', null], 'March to November 2026'],
  [['2025-12-01', '2026-01-02'], 'December 2025 to January 2026'],
  [['2026-03-01'], 'March 2026'],
  [[null], ''],
])('%j spans "%s"', (timestamps, label) => {
  expect(spanLabel(timestamps.map((timestamp) => ({ timestamp })))).toBe(label);
});
