import fc from 'fast-check';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { VFile } from 'vfile';
import { describe, expect, test } from 'vitest';
import remarkSavepoint from '../../../plugins/remark-savepoint/index.js';
import { readTags } from '../../../src/tags/read-tags.js';
import { anyText, SETTINGS } from './arbitrary.js';
import { fenced, HEADLINE, headlinesOf, ONE_LINE, prefixed, rulesOf, TAG, tagWith } from './tags.js';

const host = unified().use(remarkParse).use(remarkFrontmatter).use(remarkSavepoint).use(remarkGfm);
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

function expectAgreement(text) {
  const file = new VFile(text);
  const nodes = flatten(host.parse(file)).filter(({ type }) => type === 'savepoint');
  const { tags } = readTags(text);
  expect(nodes.map(({ record, position }) => [record, position.start.offset])).toEqual(
    tags.map(({ record, start }) => [record, start]),
  );
  expect(file.data.savepoints).toEqual(tags.filter(({ withheld }) => !withheld).map(({ record }) => record));
  return tags;
}

describe("a host's tree and the commands have the same tags", () => {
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
  ])('in %j', (text) => expect(expectAgreement(text)).toHaveLength(1));

  test('in any text', () => {
    fc.assert(
      fc.property(anyText, (text) => void expectAgreement(text)),
      SETTINGS,
    );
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
