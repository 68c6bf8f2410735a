import { expect, test } from 'vitest';
import { newestFirst } from '../../../src/common/order.js';
import { layOutRail } from '../../../src/site/project/rail.js';
import { paginate } from '../../../src/site/shared/paging.js';
import { tag } from '../../support/archive.js';
import { loadFiles } from '../../support/pipeline.js';

const { trail } = await loadFiles({
  'a.md': [
    tag('Mirror the photos with rsync.', { timestamp: '2026-01-01', id: 'mirror' }),
    tag('Paint the shed green.', { timestamp: '2026-06-01' }),
    tag('Snapshot the photos with restic.', { timestamp: '2026-06-02', supersedes: 'mirror' }),
  ].join('\n'),
});
const page = newestFirst(trail.savepoints);
const ends = (lines) => lines.map(({ end }) => end).join();

test('a thread keeps one lane, and its link runs beside it from mark to mark', () => {
  const { rows, columns } = layOutRail(page, trail);
  expect(columns).toBe(3);
  expect(rows.map(({ row }) => [row.column, ends(row.threads), ends(row.arcs)])).toEqual([
    [1, 'upper', 'upper'],
    [2, 'through', 'through'],
    [1, 'lower', 'lower'],
  ]);
});

test('a long gap is labelled, and lines pass through it', () => {
  const gaps = layOutRail(page, trail).rows.map(
    ({ gapAfter }) => gapAfter && [gapAfter.label, ends(gapAfter.row.arcs)],
  );
  expect(gaps).toEqual([undefined, ['5 months earlier', 'through'], undefined]);
});

test('lines to another page run off the edge', () => {
  expect(ends(layOutRail(page.slice(0, 2), trail).rows[1].row.arcs)).toBe('through');
  expect(ends(layOutRail(page.slice(1), trail).rows[0].row.arcs)).toBe('through');
});

test('a list has a page for each 50, and no other', () => {
  const items = Array.from({ length: 101 }, (_, index) => index);
  expect(paginate(items).map(({ step }) => step)).toEqual([undefined, '2', '3']);
  expect(paginate(items).at(-1)).toEqual({ items: [100], number: 3, count: 3, step: '3' });
});
