import { expect, test } from 'vitest';
import { renderParts } from '../../../src/site/text/markdown.js';
import { createUrls } from '../../../src/site/urls.js';

const savepoint = { headline: '<b>Bold</b> move', family: 'revision', status: 'standing' };
const context = { trail: { byId: new Map([['one', savepoint]]) }, urls: createUrls('/', '/') };
const render = (...parts) =>
  renderParts(
    parts.map((part) => (typeof part === 'string' ? { text: part } : part)),
    context,
  );

test.each([
  ['**a** `b`', '<p><strong>a</strong> <code>b</code></p>'],
  ['a <img src=x onerror=y>', '<p>a &lt;img src=x onerror=y&gt;</p>'],
  ['<script>x()</script>', '<p class="as-written">&lt;script&gt;x()&lt;/script&gt;</p>'],
  ['[a](javascript:x) [b](data:text/html,x) [c](./file) [d](//example.org)', '<p>a b c d</p>'],
  ['[a](https://example.org "t")', '<p><a href="https://example.org" rel="nofollow noreferrer">a</a></p>'],
  [
    '![cat](https://example.org/c.png)',
    '<p><a href="https://example.org/c.png" rel="nofollow noreferrer">Image: cat</a></p>',
  ],
  ['# Title', '<p class="heading">Title</p>'],
])('renders %j safely', (text, html) => {
  expect(render(text)).toBe(html);
});

test('a table carries no inline style, which the policy would block', () => {
  expect(render('|a|\n|:-:|\n|b|')).toContain('<td>b</td>');
});

test('a savepoint is a link with its headline as text, also inside a fence', () => {
  const html = render('```\nbefore', { savepoint: 'one' }, 'after\n```');
  expect(html).toMatch(
    /^<pre><code>before\s+<a .*href="\/savepoints\/one\/".*&lt;b&gt;Bold&lt;\/b&gt; move<\/a>\s+after\n<\/code><\/pre>$/,
  );
});

test('a gap is marked, and a cut inside a fence does not turn the prose after it into code', () => {
  expect(render({ gap: true }, 'code\n```\nprose')).toBe(
    '<p class="omitted">Text left out</p><pre><code>code\n</code></pre>\n<p>prose</p>',
  );
});

test('text nested too deeply is shown as written', () => {
  expect(render(`${'> '.repeat(300)}deep`)).toMatch(/^<pre>(&gt; ){300}deep<\/pre>$/);
});
