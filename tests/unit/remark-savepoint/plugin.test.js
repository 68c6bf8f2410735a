import { unified as astroUnified } from '@astrojs/markdown-remark';
import fc from 'fast-check';
import rehypeStringify from 'rehype-stringify';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { describe, expect, test } from 'vitest';
import * as entry from '../../../plugins/remark-savepoint/index.js';
import { anyText, SETTINGS } from './arbitrary.js';
import { CHECKPOINT, fenced, HEADLINE, ONE_LINE, prefixed, TAG, tagWith } from './tags.js';

const remarkSavepoint = entry.default;
const reader = unified().use(remarkParse).use(remarkFrontmatter).use(remarkSavepoint).use(remarkGfm);
const writer = reader().use(remarkStringify);
const RAW = { allowDangerousHtml: true };
const renderer = reader().use(remarkRehype, RAW).use(rehypeStringify, RAW);

const toHtml = (text) => String(renderer.processSync(text));
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const savepointsIn = (text) => flatten(reader.parse(text)).filter((node) => node.type === 'savepoint');

const PLACES = {
  alone: (tag) => tag,
  'between paragraphs': (tag) => `Before *this*.\n\n${tag}\n\nAfter.`,
  'touching paragraphs': (tag) => `Before.\n${tag}\nAfter.`,
  'in a sentence': (tag) => `See **${tag}** now.`,
  'in a fence': (tag) => fenced(tag, 'xml title'),
  'in a fence with code': (tag) => fenced(`before()\n\n${tag}\n  after()`, 'js'),
  'in a quote': (tag) => prefixed('> ', tag),
  'in a list': (tag) => `* One\n${prefixed('  ', tag)}\n* Two`,
  'in a fence in a quote': (tag) => prefixed('> ', fenced(tag)),
  'in HTML': (tag) => `<details>\n${tag}\n</details>`,
  'after front matter': (tag) => `---\ntitle: Grids\n---\n\n${tag}`,
};

test('the entry point exports only the plugin', () => expect(Object.keys(entry)).toEqual(['default']));

describe.each(Object.entries(PLACES))('a tag %s', (_name, place) => {
  const text = `${place(TAG)}\n`;

  test('is one node at its true position', () => {
    const [node, ...others] = savepointsIn(text);
    const offset = text.indexOf('<Savepoint');
    const before = text.slice(0, offset).split('\n');
    expect(others).toEqual([]);
    expect(node).toMatchObject({ source: TAG, record: { headline: HEADLINE } });
    expect(node.position.start).toEqual({ line: before.length, column: before.at(-1).length + 1, offset });
    expect(node.position.end).toMatchObject({ line: before.length + 6, offset: text.indexOf('/>') + 2 });
  });

  test('comes back as written', () => expect(String(writer.processSync(text))).toBe(text));

  test('is rendered', () => expect(toHtml(text)).toContain(`<strong class="savepoint-headline">${HEADLINE}</strong>`));

  test.each([tagWith('publish:false', '# Secret'), `<!-- a\n${tagWith('# Secret')}\nb -->`])(
    'is kept but not rendered when withheld %#',
    (tag) => {
      const withheld = `${place(tag)}\n`;
      expect(toHtml(withheld)).not.toMatch(/Secret|design/);
      expect(String(writer.processSync(withheld))).toBe(withheld);
      expect(renderer.processSync(withheld).data.savepoints).toEqual([]);
    },
  );
});

test('a withheld tag is not rendered as an image description, or when it is too large to read', () => {
  expect(toHtml('![<Savepoint publish:false # Secret />](a.png)')).not.toContain('Secret');
  expect(toHtml(tagWith('publish:false', '# Secret', '', 'x'.repeat(70_000)))).toBe('');
});

test.each(['\n', '\r\n'])('nodes after a tag keep their positions with %j and a byte order mark', (newline) => {
  const text = `\uFEFF${TAG}\n\nAfter.`.replaceAll('\n', newline);
  const [tag, paragraph] = reader.parse(text).children;
  expect(tag.type).toBe('savepoint');
  expect(paragraph.position.start).toEqual({ line: 9, column: 1, offset: text.indexOf('After') });
});

test('HTML is semantic and escaped', () => {
  expect(toHtml('<Savepoint\nfunction:"><i>x\ndate:2025-04-02T09:00Z\n# <script>*a*</script>\n/>')).toBe(
    [
      '<article class="savepoint savepoint-tag" data-function="&#x22;><i>x">',
      '<p><strong class="savepoint-headline">&#x3C;script>*a*&#x3C;/script></strong></p><dl class="savepoint-fields">',
      '<div><dt>Time</dt><dd><time datetime="2025-04-02T09:00:00Z">2025-04-02 09:00 UTC</time></dd></div>',
      '<div><dt>Function</dt><dd>">&#x3C;i>x</dd></div></dl></article>',
    ].join(''),
  );
});

test("a tag on a fence's opening line leaves no placeholder, and is not rendered when withheld", () => {
  expect(toHtml(`~~~${TAG}\n${TAG}`)).not.toMatch(/[\uFDD0-\uFDEF]/);
  expect(toHtml('~~~<Savepoint publish:false # Secret />')).toBe('');
});

test('a checkpoint lists its lines', () => {
  expect(toHtml(CHECKPOINT)).toContain('<dt>Location</dt><dd>the north pier.</dd>');
});

test('a tag sits in a table cell and beside a bare link', () => {
  expect(toHtml(`| a |\n| - |\n| ${ONE_LINE} |`)).toContain('<td><span class="savepoint');
  expect(toHtml(`www.example.com/${ONE_LINE}`)).toContain('www.example.com/</a><span class="savepoint');
});

test('records are on the file, and problems are messages', () => {
  const file = writer.processSync(`${TAG}\n\n<Savepoint # Go />\n\n${fenced(TAG, 'example')}`);
  expect(file.data.savepoints.map((record) => record.headline)).toEqual([HEADLINE, 'Go']);
  expect(file.messages).toMatchObject([
    { ruleId: 'missing-field', source: 'remark-savepoint', line: 9, fatal: false },
    { ruleId: 'tag-example', line: 12, fatal: undefined },
  ]);
});

test('records reach the file when parsing and running are separate steps', async () => {
  const file = await new Promise((resolve) => reader.run(reader.parse(TAG), (_error, _tree, ran) => resolve(ran)));
  expect(file.data.savepoints).toHaveLength(1);
});

test('the wrong order of plugins is an error', () => {
  const processor = unified().use(remarkSavepoint).use(remarkParse).use(remarkStringify);
  expect(() => processor.processSync(TAG)).toThrow('use it after remark-parse');
});

test("it works in Astro's Markdown processor", async () => {
  const astro = await astroUnified({ remarkPlugins: [remarkSavepoint] }).createRenderer({ syntaxHighlight: false });
  const { code, metadata } = await astro.render(`# Notes\n\n${fenced(TAG)}\n\n<!-- ${tagWith('# Secret')} -->`);
  expect(code).toContain(`<strong class="savepoint-headline">${HEADLINE}</strong>`);
  expect(code).not.toContain('Secret');
  expect(metadata.headings.map((heading) => heading.text)).toEqual(['Notes']);
});

test('no placeholder is left in the output of any text', () => {
  const property = fc.property(anyText, (text) => {
    fc.pre(!/[\uFDD0-\uFDEF]/.test(text));
    expect(toHtml(text) + writer.processSync(text)).not.toMatch(/[\uFDD0-\uFDEF]|%EF%B7/);
  });
  fc.assert(property, SETTINGS);
}, 20_000);

describe('a tree that another processor parsed', () => {
  const plain = unified().use(remarkParse).use(remarkGfm);
  const SECRET = tagWith('publish:false', '# Secret');
  const htmlOf = (processor, tree, text) => renderer.stringify(processor.runSync(tree, text));

  test.each(Object.entries(PLACES).slice(0, -1))('renders a tag %s as its own tree does', (_name, place) => {
    for (const text of [place(TAG), place(SECRET)])
      expect(htmlOf(renderer, plain.parse(text), text)).toBe(toHtml(text));
  });

  test('keeps its other blocks, also in a processor with no parser', () => {
    const text = `Dropped.\n\n~~Kept~~\n\n${SECRET}`;
    const tree = plain.parse(text);
    tree.children.shift();
    expect(htmlOf(unified().use(remarkSavepoint).use(remarkRehype), tree, text).trim()).toBe('<p><del>Kept</del></p>');
  });

  test('is refused without its text, if it withholds a tag', () => {
    expect(() => renderer.runSync(plain.parse(SECRET))).toThrow('run(tree, text)');
  });
});

describe('tagsOnly', () => {
  const tagReader = unified().use(remarkParse).use(remarkSavepoint, { tagsOnly: true });

  test.each(Object.entries(PLACES))('makes a tree of nothing but a tag %s', (_name, place) => {
    const text = `# Grids\n\nSome words.\n\n${place(TAG)}\n`;
    const nodes = flatten(tagReader.parse(text));
    const [{ record, position }] = savepointsIn(text);
    expect(nodes.filter(({ type }) => type === 'savepoint')).toMatchObject([{ record, position }]);
    expect(nodes.filter(({ type }) => !type.startsWith('savepoint'))).toMatchObject([{ type: 'root' }]);
  });

  test('gives the file the same savepoints and warnings, and no withheld one', () => {
    const text = [TAG, tagWith('publish:false', '# Secret'), tagWith('timestamp:soon', '# Later')].join('\n\n');
    const [whole, alone] = [reader, tagReader].map((one) => one().use(remarkStringify).processSync(text));
    expect(alone.data.savepoints.map(({ headline }) => headline)).toEqual([HEADLINE, 'Later']);
    expect(alone.messages).not.toEqual([]);
    expect(alone.messages.map(String)).toEqual(whole.messages.map(String));
  });

  test('makes an empty tree of a text with no tag', () => expect(tagReader.parse('# Grids').children).toEqual([]));
});
