import { expect, test } from 'vitest';
import { findFrontMatter } from '../../../plugins/remark-savepoint/markdown/front-matter.js';

test.each([
  ['---\nproject: web\ndraft: true\n---\n', { project: 'web', draft: true }],
  [
    '\uFEFF---\r\ntags: [a, b]\r\nversion: 1.0\r\ndraft: true # later\r\n...\r\n',
    { tags: ['a', 'b'], version: '1.0', draft: true },
  ],
  ['---\ntitle: a: "b\ndraft: true # later\nbad: [\n---\n', { title: 'a: "b', draft: true, bad: '[' }],
  ['---\ndraft: true #later\n\tbad: [\n---\n', { draft: true, bad: '[' }],
  ['+++\nproject = "web"\ndraft = true\n[extra]\ndraft = false\n+++\n', { project: 'web', draft: true }],
  ['---\n---\n', {}],
])('reads %j', (block, data) => expect(findFrontMatter(`${block}Body`)).toEqual({ end: block.length, data }));

test.each(['Body', '\n---\nSome prose.\n---\n'])('%j has none', (text) => {
  expect(findFrontMatter(text)).toBeNull();
});

test.each([
  ['---\na: b\n', ''],
  ['----\na: b\n----\n', 'Body'],
  ['---\na: b\n--\n', 'Body\n\n---\n'],
  ['---\na: b\n\n', 'Body'],
  ['—\na: b\n—\n', 'Body'],
])('%j is front matter with a typo in it', (block, body) => {
  expect(findFrontMatter(block + body)).toEqual({ end: block.length, data: { a: 'b' }, broken: true });
});

test('YAML that is too deep still gives its simple lines', () => {
  const { data, refused } = findFrontMatter(`---\na:\n${'- '.repeat(5000)}b\ndraft: true\n---\n`);
  expect([data.draft, refused]).toEqual([true, true]);
});

test('__proto__ is an ordinary key', () => {
  expect(Object.keys(findFrontMatter('---\n__proto__: {draft: true}\n---\n').data)).toEqual(['__proto__']);
});
