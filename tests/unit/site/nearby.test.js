import { expect, test } from 'vitest';
import { trimmed } from '../../../src/site/review/nearby.js';

test('the words around a tag lose the marks of headings and fences, and keep the end that is nearest', () => {
  expect(trimmed({ before: '## Usage\n\nLike this:\n\n```xml\n', after: '\n```\n\nOr use `#`.' })).toEqual({
    before: 'Usage\nLike this:',
    after: 'Or use `#`.',
  });
  const { before, after } = trimmed({ before: `${'word '.repeat(100)}last`, after: `first${' word'.repeat(100)}` });
  expect(before).toBe(`…${'word '.repeat(43)}last`);
  expect(after).toBe(`first${' word'.repeat(20)}…`);
});
