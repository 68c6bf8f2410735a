import { expect, test } from 'vitest';
import { fitExcerpts } from '../../../src/search/pagefind/budget.js';

const passages = (texts) => texts.map((text) => ({ label: 'the note', text }));
const excerpt = (before, after) => ({ before: passages(before), after: passages(after), leadIn: 0 });
const textsOf = ({ excerpts }) =>
  excerpts.map((kept) =>
    kept
      .flat()
      .map(({ text }) => text.trim())
      .join('|'),
  );

test('cuts nothing within the budget', () => {
  const fitted = fitExcerpts([excerpt(['a b'], ['c']), excerpt([], [])], 3);
  expect([textsOf(fitted), fitted.cut]).toEqual([['a b|c', ''], 0]);
});

test('short excerpts stay whole, and long ones keep what is nearest the tag', () => {
  const all = [excerpt(['a'], []), excerpt(['a b', 'c d e'], ['f g h']), excerpt(['a b c', 'd e'], [])];
  const fitted = fitExcerpts(all, 9);
  expect(textsOf(fitted)).toEqual(['a', 'd e|f g', 'b c|d e']);
  expect(fitted).toMatchObject({ cut: 2, share: 4 });
});

test('text without spaces counts by its characters', () => {
  expect(textsOf(fitExcerpts([excerpt(['板块边界𠀀'], [])], 2))).toEqual(['界𠀀']);
});
