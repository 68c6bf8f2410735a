import fc from 'fast-check';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { VFile } from 'vfile';
import { describe, expect, test } from 'vitest';
import remarkSavepoint from '../../../plugins/remark-savepoint/index.js';
import { parseText } from '../../../src/tags/parse-text.js';
import { SETTINGS } from './arbitrary.js';
import { fenced, HEADLINE, headlinesOf, ONE_LINE, prefixed, rulesOf, TAG, tagWith } from './tags.js';

const host = unified().use(remarkParse).use(remarkFrontmatter).use(remarkSavepoint).use(remarkGfm);
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

describe("a host's tree has a node for a tag that Markdown would give no place", () => {
  test.each([
    `\`\`\`${TAG}\n\`\`\``,
    `~~~xml ${ONE_LINE}\ncode\n~~~`,
    '~~~<Savepoint publish:false # Secret />',
    `![${ONE_LINE}](a.png)`,
    `[a](b "${ONE_LINE}")`,
    `[a]: b "${ONE_LINE}"`,
    `---\ntitle: ${ONE_LINE}\n---`,
    `It\`s this:\n${ONE_LINE}\nand it\`s done.`,
    `| a |\n| - |\n| b | ${ONE_LINE} |`,
  ])('in %j', (text) => {
    const file = new VFile(text);
    const nodes = flatten(host.parse(file)).filter(({ type }) => type === 'savepoint');
    const headline = text.includes('Secret') ? 'Secret' : HEADLINE;
    const start = { offset: text.indexOf('<Savepoint') };
    expect(nodes).toMatchObject([{ record: { headline }, position: { start } }]);
    expect(file.data.savepoints).toHaveLength(headline === HEADLINE ? 1 : 0);
  });
});

// The plugin cuts a text into windows and asks remark about only some. Here remark reads each text whole.
describe('the plugin agrees with plain remark', () => {
  const plain = unified()
    .use(remarkParse)
    .data('micromarkExtensions', [{ disable: { null: ['codeIndented'] } }]);
  const margin = fc.constantFrom('', '', '', '', ' ', '  ', '   ', '     ', '\t', '> ', '- ', '1. ', '  > ');
  const content = fc.constantFrom('', '', '', 'Words.', 'a `b`', '```', '```', '```js', '````', '~~~', '``` a`', '# A');
  const line = fc.tuple(margin, content).map((parts) => parts.join(''));
  const block = fc
    .tuple(margin, fc.constantFrom('```', '~~~'), fc.array(line, { maxLength: 3 }))
    .map(([indent, marker, lines]) => prefixed(indent, [marker, ...lines, marker].join('\n')));
  const lines = fc.array(fc.oneof(line, line, block), { maxLength: 12 });
  const codeIn = (text) => flatten(plain.parse(text)).filter(({ type }) => type === 'code');

  /** CommonMark ends a list item's fence at an unindented line. After a blank one, the plugin lets the code go on. */
  const outlastsItem = (text) =>
    codeIn(text).some(({ position: { start, end } }) => {
      const isIndented = /^\s+$/.test(text.slice(start.offset - start.column + 1, start.offset));
      return (
        isIndented &&
        /^\s*\n\s*\n\S/.test(text.slice(text.slice(0, end.offset).trimEnd().length)) &&
        /\n\s*$/.test(text.slice(0, end.offset))
      );
    });

  test('on where each fence starts and ends', () => {
    const property = fc.property(lines, (list) => {
      const text = list.join('\n');
      fc.pre(!outlastsItem(text));
      const written = (start, end) => [start, text.slice(start, end).trimEnd()];
      expect(parseText(text).fences.map(({ start, end }) => written(start, end))).toEqual(
        codeIn(text).map(({ position: { start, end } }) => written(start.offset, end.offset)),
      );
    });
    fc.assert(property, SETTINGS);
  });

  test('on whether a tag stands in a fence that is marked as an example', () => {
    const property = fc.property(lines, margin, (list, indent) => {
      const text = [...list, indent + ONE_LINE].join('\n').replaceAll('```js', '```example');
      fc.pre(!outlastsItem(text));
      const isExample = codeIn(text).some(({ lang, value }) => lang === 'example' && value.includes('<Savepoint'));
      expect(headlinesOf(text)).toEqual(isExample ? [] : [HEADLINE]);
    });
    fc.assert(property, SETTINGS);
  });
});

describe('in a long text', () => {
  const paragraphs = 'Some talk.\n\n'.repeat(3000);
  const lines = 'some(code);\n'.repeat(3000);

  test.each([paragraphs, lines])('a fence that opened long before still holds its tag %#', (filler) => {
    const text = `${fenced(`${filler}${TAG}\n${filler}`, 'example')}\n\n${tagWith('# After')}`;
    expect([rulesOf(text), headlinesOf(text)]).toEqual([['tag-example'], ['After']]);
  });

  test('a long fence in a quote ends with the quote', () => {
    const text = `${prefixed('> ', `\`\`\`example\n${lines}${TAG}`)}\n\n${paragraphs}${tagWith('# After')}`;
    expect([rulesOf(text), headlinesOf(text)]).toEqual([['tag-example'], ['After']]);
  });

  test('a fence marker in a long comment opens nothing', () => {
    expect(headlinesOf(`<!--\n${paragraphs}\`\`\`example\n${paragraphs}-->\n\n${TAG}`)).toEqual([HEADLINE]);
  });

  test('quotes that nest thousands deep are no failure', () => {
    expect(headlinesOf(`${'>'.repeat(3000)} ${ONE_LINE}`)).toEqual([HEADLINE]);
  });
});

test('every named entity is decoded in an escaped tag', () => {
  expect(headlinesOf('&lt;Savepoint type:a # Caf&eacute; &rarr; &euro;5 &unknown; /&gt;')).toEqual([
    'Café → €5 &unknown;',
  ]);
});
