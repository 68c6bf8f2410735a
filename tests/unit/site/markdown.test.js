import { expect, test } from 'vitest';
import { renderParts } from '../../../src/site/text/markdown.js';
import { createUrls } from '../../../src/site/urls.js';

const savepoint = { headline: '<b>Bold</b> move', family: 'revision', status: 'standing' };
const context = { mentions: new Map([['one', savepoint]]), urls: createUrls('/', '/') };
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
])('renders %j safely', async (text, html) => {
  expect(await render(text)).toBe(html);
});

test('a table carries no inline style, which the policy would block', async () => {
  expect(await render('|a|\n|:-:|\n|b|')).toContain('<td class="center">b</td>');
});

test('a savepoint is a link with its headline as text, also inside a fence', async () => {
  const html = await render('```\nbefore', { savepoint: 'one' }, 'after\n```');
  expect(html).toMatch(
    /^<pre><code>before\s+<a .*href="\/savepoints\/one\/".*&lt;b&gt;Bold&lt;\/b&gt; move<\/a>\s+after\n<\/code><\/pre>$/,
  );
});

test('a gap is marked, and a cut inside a fence does not turn the prose after it into code', async () => {
  expect(await render({ gap: true }, 'code\n```\nprose')).toBe(
    '<p class="omitted">Text left out</p><pre><code>code\n</code></pre>\n<p>prose</p>',
  );
});

test('text nested too deeply is shown as written', async () => {
  expect(await render(`${'> '.repeat(300)}deep`)).toMatch(/^<pre tabindex="0">(&gt; ){300}deep<\/pre>$/);
});

const as = (role, text) => renderParts([{ text }], context, role);
const wordsOf = (html) =>
  html
    .replace(/<[^>]+>/g, '')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');

test('a prompt is as it was typed, and only its fences are formatted', async () => {
  const typed = 'class A:\n    # set **it** up, $x$\n\n    def __init__(self): 2*3*4';
  expect(await as('user', `${typed}\n\`\`\`js\nlet a\n\`\`\`\n\n[Image left out]\n\nWhy?`)).toBe(
    `<p class="as-written">${typed}</p><pre><code><span class="hljs-keyword">let</span> a\n</code></pre>` +
      '<p class="as-written"><span class="omitted">Image left out</span></p><p class="as-written">Why?</p>',
  );
});

test.each([
  'Allow 3~5 days, or 10~12 (~40 kg) or (~50 kg).',
  'So 2*3*4 and (a+b)*(c+d)*2 in __init__.py and obj.__len__().',
  String.raw`Open D:\farm\_drafts\.cache, C:\Program Files\_a\*.txt, \\nas\_b and src\lib\_c.`,
  'It costs $5 or $6, from $5-$10, or US$3 and CA$4; $20 for one or 30$ for two.',
  'Set $HOME/$USER, a==b and c==d, x[[1]], [[1, 2]] and [^abc].',
])('a reply keeps %j', async (text) => {
  expect(await as('assistant', text)).toBe(`<p>${text}</p>`);
});

test('a reply keeps its single line breaks, and a note’s lines flow', async () => {
  expect(await as('assistant', 'a\nb  \nc\n\n- d\n  e\n  - f')).toBe(
    '<p>a<br>b<br>c</p>\n<ul>\n<li>d<br>e<ul>\n<li>f</li>\n</ul></li>\n</ul>',
  );
  expect(await as('note', 'a\nb')).toBe('<p>a\nb</p>');
});

test.each([
  ['$x_1 * y_2$', '<math><mrow><msub><mi>x</mi><mn>1</mn></msub>'],
  [String.raw`\(r^2\)`, '<math><msup><mi>r</mi>'],
  [String.raw`\[ \frac{a}{b} \]`, '<span class="formula" tabindex="0"><math display="block"'],
  ['> $$\n> L\n> =\n> - \\beta\n> $$', '<mi>L</mi><mo>=</mo>'],
  [String.raw`$\text{<img src=x onerror=y>}$`, '&lt;img'],
  [String.raw`$\frac{a}{$`, String.raw`<code class="as-written">$\frac{a}{$</code>`],
  [String.raw`$\href{javascript:x}{a}$`, '<code class="as-written">'],
  ['`$x$` and\n\n    $y$ ==z== [[w]]', '<code>$x$</code> and</p>\n<pre><code>$y$ ==z== [[w]]'],
  [String.raw`see \[1\]`, 'see [1]'],
])('the maths in %j gives %j, with no inline style', async (text, part) => {
  const html = await as('assistant', text);
  expect(html).toContain(part);
  expect(html).not.toContain('style=');
});

test.each([
  ['see [[People/Kim|the grafter]], [[Shed#Roof]] ^ab12cd', '<p>see the grafter, Shed &gt; Roof</p>'],
  ['==cut in **[[March]]**== and ~~no~~', '<p><mark>cut in <strong>March</strong></mark> and <del>no</del></p>'],
  ['![a map](map.png)', '<p>[Image left out: a map]</p>'],
  [
    'So.[^why]\n[^why]: Frost.\n[^7]: Unused.',
    '<p>So.<sup>1</sup></p>\n<p><sup>1</sup> Frost.</p>\n<p><sup>7</sup> Unused.</p>',
  ],
  [
    '> [!tip]- Cut *low*\n> In March.',
    '<blockquote class="callout"><p class="heading">Cut <em>low</em></p><p>In March.</p>\n</blockquote>',
  ],
  ['> [!NOTE]\n> So.', '<blockquote class="callout"><p class="heading">Note</p><p>So.</p>\n</blockquote>'],
  [
    '[a](https://example.org/~kim/a~b)',
    '<p><a href="https://example.org/~kim/a~b" rel="nofollow noreferrer">a</a></p>',
  ],
  ['He said שלום עולם, 3 times.', '<p dir="auto">He said <bdi>שלום עולם</bdi>, 3 times.</p>'],
  ['שלום Pi עולם', '<p dir="auto">שלום Pi עולם</p>'],
])('a note’s %j reads as its author sees it', async (text, html) => {
  expect(await as('note', text)).toBe(html);
});

test('a wikilink keeps a table whole, and a stand-in cannot be forged', async () => {
  expect(
    wordsOf(await as('note', '|a|b|\n|-|-|\n|[[x|y]]|z|'))
      .split(/\s+/)
      .join(''),
  ).toBe('abyz');
  expect(await render('\ufdd00\ufdd0', { savepoint: 'one' })).toMatch(/^<p>0<\/p>\n<p><a /);
});

test.each([
  ['tier 2: $$ and tier 3: $$$', '<p>tier 2: $$ and tier 3: $$$</p>'],
  ['Cheap is $$, dear is $$.', '<p>Cheap is $$, dear is $$.</p>'],
  ['| a |\n| - |\n| b<br>c<BR />d |', '<td>b<br>c<br>d</td>'],
  ['So\n\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}', '<span class="formula" tabindex="0"><math display="block"'],
  ['$a_1 + a_2 + a_3 + a_4 + a_5$', '<span class="long-formula" tabindex="0"><math>'],
])('the reply %j gives %j', async (text, part) => {
  expect(await as('assistant', text)).toContain(part);
});

const mermaid = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;

test.each([
  'graph LR\n  Tap --> Beds',
  'graph TD; Tap-->Beds;',
  'graph TD\n  A--feeds-->B\n  B -. "now<br/>and then" .-> 水槽 ---> C\n  C(Beds)',
  'erDiagram\n  Tap }o--o{ Beds : "is joined to"',
  '---\ntitle: Water\n---\n%% A comment\nflowchart\n  A["Tap<br/>(old)"] -->|feeds| Beds\n  style A fill:#f9f,color:#000',
  'sequenceDiagram\n  Tap->>Beds: water',
  'sequenceDiagram\n  actor Old Tap\n  participant B as Beds\n  Old Tap->>+Long Hose: on\n  Long Hose --> B: water\n  Note over Old Tap, B: daily',
  'stateDiagram-v2\n  [*] --> Tap\n  Tap --> Beds: opened',
  'classDiagram\n  Tap <|-- Beds\n  Tap : +open()',
  'erDiagram\n  Tap ||--o{ Beds : feeds',
  'graph LR\n  A["<script>x()</script>"] --> Beds\n  style A fill:url(//example.org)',
])('the diagram %j is drawn with nothing that the policy would block', async (source) => {
  const [, svg] = /(<svg.*<\/svg>)/s.exec(await as('assistant', mermaid(source))) ?? [];
  expect(svg).toMatch(/>Beds</);
  expect(svg).not.toMatch(/<style| style=|<script|example\.org|"#[\da-f]{3}"/);
});

test.each([
  ['of another kind', 'note', mermaid('pie\n  "Beds": 3')],
  ['that would lose a label', 'note', mermaid('graph LR\n  A@{ shape: cyl, label: "Tank" } --> B')],
  ['that would lose a link', 'note', mermaid('graph LR\n  A --> B\n  B --x C')],
  ['that is cut off', 'note', '```mermaid\ngraph LR\n  A --> B\n'],
  ['in a prompt', 'user', mermaid('graph LR\n  A --> B')],
])('a diagram %s shows its source', async (_, role, text) => {
  expect(await as(role, text)).toMatch(/^<pre[^>]*><code>(?:pie|graph)/);
});
