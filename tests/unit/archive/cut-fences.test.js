import { expect, test } from 'vitest';
import { ending, keep } from '../../../src/archive/text/slices.js';
import { renderParts } from '../../../src/site/text/markdown.js';
import { createUrls } from '../../../src/site/urls.js';

const page = { mentions: new Map(), urls: createUrls('/', '/') };
const CODE = 'run(code);\n'.repeat(500);
const cut = (parts) => keep(parts, ending(parts));

async function codeAndProse(parts, role = 'assistant') {
  const html = await renderParts(parts, page, role);
  const blocks = /<pre.*?<\/pre>/gs;
  return [html.match(blocks)?.join('') ?? '', html.replace(blocks, '')];
}

const FENCES = {
  backticks: `\`\`\`\n${CODE}\`\`\``,
  tildes: `~~~js\n${CODE}~~~`,
  'a longer fence around a short one': `\`\`\`\`\n${CODE}\`\`\`\nrun(code);\n\`\`\`\``,
  'a list': `1. So:\n${`\`\`\`\n${CODE}\`\`\``.replace(/^/gm, '   ')}`,
  'a nested list': `- So:\n  - Thus:\n${`~~~\n${CODE}~~~`.replace(/^/gm, '    ')}`,
  'a quote': `\`\`\`\n${CODE}\`\`\``.replace(/^/gm, '> '),
};

test.each(Object.entries(FENCES))('a cut inside %s keeps code and prose apart', async (_name, fence) => {
  const parts = cut([{ text: `${fence}\n\nPlain words.\n\n\`\`\`\nrun(again);` }]);
  const [code, prose] = await codeAndProse(parts);
  expect(code).toMatch(/run\(code\).*run\(again\)/s);
  expect(code).not.toContain('Plain words');
  expect(prose).toContain('Plain words');
  expect(prose).not.toContain('run(');
  expect(cut(parts)).toEqual(parts);
});

test('a cut in prose does not take the fence after it for an end, also in a prompt', async () => {
  const parts = cut([{ text: `${'Plain words. '.repeat(500)}\n\n\`\`\`\nrun(code);` }]);
  for (const role of ['assistant', 'user']) {
    const [code, prose] = await codeAndProse(parts, role);
    expect([code.includes('run(code)'), code.includes('Plain'), prose.includes('Plain')]).toEqual([true, false, true]);
  }
});

test.each(['run(code);\n~~~', 'run(code);\n   ```'])(
  'a released gap before %j is taken to be in code',
  async (text) => {
    const [code, prose] = await codeAndProse([{ gap: true }, { text: `${text}\n\nPlain words.` }]);
    expect([code.includes('run(code)'), prose.includes('Plain words')]).toEqual([true, true]);
  },
);

test.each(['> ```\n> $a$ [[b]]', '- Café 🙂🙂🙂🙂🙂🙂:\n  ~~~\n  $a$ [[b]]'])(
  'the fence in %j ends with its quote or list, and maths and wikilinks after it are rendered',
  async (block) => {
    const [code, prose] = await codeAndProse([{ text: `${block}\n\n$x^2$ and [[Shed|the shed]].` }]);
    expect(code).toContain('$a$ [[b]]');
    expect(prose).toMatch(/<p><math>.* and the shed\./);
  },
);
