import { expect, test } from 'vitest';
import { pageOf } from '../../../src/mcp/quoting.js';

test('the pages of a long answer each fit 8 KB, lose nothing, and keep a quotation quoted', () => {
  const answer = [
    'Opening.',
    `> ${'決定😀'.repeat(3000)}`,
    ...Array.from({ length: 500 }, (_, line) => `> Line ${line}.`),
  ].join('\n');
  const count = Number(/Page 1 of (\d+)/.exec(pageOf(answer, 1))[1]);
  const pages = Array.from({ length: count }, (_, index) => pageOf(answer, index + 1));
  expect(Math.max(...pages.map((page) => Buffer.byteLength(page)))).toBeLessThan(8000);
  const lines = pages.flatMap((page) => page.split('\n').slice(0, -1));
  expect(lines.filter((line) => !line.startsWith('> '))).toEqual(['Opening.']);
  expect(lines.join('').replaceAll('> ', '')).toBe(answer.replaceAll(/> |\n/g, ''));
  expect(pageOf(answer, count + 1)).toContain(`only ${count} pages`);
});
