import { expect, test } from 'vitest';
import { readView, writeView } from '../../../../src/site/trail/chart/view.js';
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

test.each([
  ['from=2030-01-01', null],
  ['to=2001-01-01', null],
  ['from=0001-01-01&to=9999-12-31', spanOf('2026-01-01', '2026-01-31')],
  ['from=2025-01-01&to=2026-01-09', spanOf('2026-01-01', '2026-01-10')],
])('%s is cut to the archive, and never moved', (search, span) => {
  expect(plotOf(many(30), search).span).toEqual(span);
});
