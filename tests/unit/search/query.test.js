import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createHighlighter, splitAtMatches } from '../../../src/search/highlight.js';
import { parseQuery, writeFilter } from '../../../src/search/query.js';
import { whereFound } from '../../../src/search/snippet.js';

const marked = (query, text) => splitAtMatches(text, createHighlighter(parseQuery(query)).matchesIn(text));

test('reads words, phrases, exclusions and filters', () => {
  expect(parseQuery('Café "two words" -old Project:"Tool Shed" after:2026-13')).toMatchObject({
    terms: [
      { words: ['cafe'], isExact: false },
      { words: ['two', 'words'], isExact: true },
      { words: ['old'], isExcluded: true },
      { words: ['after'] },
      { words: ['2026', '13'] },
    ],
    filters: [{ field: 'project', value: 'Tool Shed' }],
  });
});

test.each(['a b', 'say "so"', '-x', 'a:b', '__proto__'])('a written filter for %j is read as one filter', (value) => {
  expect(parseQuery(writeFilter('keyword', value))).toMatchObject({ terms: [], filters: [{ field: 'keyword' }] });
});

test('highlights forms, phrases and compounds, and not what is excluded', () => {
  expect(marked('boundary -at', 'Boundaries at sea')).toEqual(['', 'Boundaries', ' at sea']);
  expect(marked('"deep time"', 'deep, in deep time')).toEqual(['deep, in ', 'deep time', '']);
  expect(marked('trail 边界', 'readTrail 的边界线')).toEqual(['', 'readTrail', ' 的', '边界', '线']);
});

test('highlighting never changes the text', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aabAB _"-:+é界😀\ud800'), maxLength: 30 });
  const keepsText = (query, passage) => marked(query, passage).join('') === passage;
  expect(fc.check(fc.property(text, text, keepsText), { seed: 1, numRuns: 500 }).counterexample).toBeNull();
});

test('a snippet is the place where most terms stand together', () => {
  const gap = ' and so on'.repeat(50);
  const sections = [[{ label: 'the note', text: `A plate${gap}, the plate boundary${gap}` }]];
  const found = whereFound(sections, createHighlighter(parseQuery('plate boundary')));
  expect(found.map(({ text }) => text)).toEqual([expect.stringMatching(/^….* the plate boundary .*…$/)]);
});
