import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { inBatches } from '../../../src/files/ripgrep.js';
import { writeZip } from '../../bench/archive/zip.js';
import { folderWith } from '../../support/files.js';
import { loadFiles, rulesOf } from '../../support/pipeline.js';
import { findingsOf, headlinesOf, jsonl, read, readFolder, tag, tagsOf, textsOf } from '../../support/sources.js';

// The real sizes would make these tests slow, and change nothing else.
vi.mock('../../../src/files/limits.js', async (original) => ({
  ...(await original()),
  MB: 10_000,
  CHUNK_BYTES: 20_000,
  MAX_RECORD_BYTES: 200_000,
  MAX_TEXT_KEPT: 300_000,
  MAX_UNPACKED_BYTES: 1_000_000,
}));

const said = (content) => JSON.stringify({ role: 'user', content });
const [ONE, TWO] = [said(tag('One.')), said(tag('Two.'))];
const nested = (depth) => `{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
const chat = (content) => `{"messages":[${said(content)}]}`;

describe('a line costs only itself', () => {
  test.each([
    ['no final line feed', `${ONE}\n\n${TWO}`, []],
    ['two records on a line', `${ONE}${TWO}\n`, []],
    ['a torn last line', `${ONE}\n${TWO}\n{"role":"us`, ['bad-line:3']],
    ['a torn first line', `ole":"user"}\n${ONE}\n${TWO}\n`, ['bad-line:1']],
    ['a record after a torn one', `${ONE}\n{"role":"user","con${TWO}\n`, ['bad-line:2']],
    ['zeros from a crash', `${ONE}\n\0\0\0${TWO}\n`, []],
    ['values that are no records', `${ONE}\nnull\n7\n"a"\n${TWO}\n`, []],
    ['a line that is too long', `${ONE}\n${said('x'.repeat(200_000))}\n${TWO}\n`, ['record-too-large:2']],
    ['nesting at the limit', `${ONE}\n${nested(256)}\n${TWO}\n`, []],
    ['nesting past it', `${ONE}\n${nested(257)}\n${TWO}\n`, ['nesting-too-deep:2']],
    ['brackets inside a string', `${ONE}\n${said('\\"['.repeat(999))}\n${TWO}\n`, []],
  ])('%s', async (_, content, findings) => {
    const sources = await read({ 'a.jsonl': content });
    expect([headlinesOf(sources), findingsOf(sources)]).toEqual([['One.', 'Two.'], findings]);
  });

  test('many bad lines are summed up, and never quoted', async () => {
    const { findings } = await read({ 'a.jsonl': `${ONE}\n${'{"secret\n'.repeat(100)}` });
    expect(findings).toHaveLength(21);
    expect(findings.at(-1).message).toBe('80 more lines are not complete JSON.');
    expect(JSON.stringify(findings)).not.toContain('secret');
  });
});

describe('a conversation of an export costs only itself', () => {
  const [one, two] = [chat(tag('One.')), chat(tag('Two.'))];

  test.each([
    ['streamed', `\ufeff[${one},${chat('é“'.repeat(35_000))},${two}]`, []],
    ['too large', `[${one},${chat('x'.repeat(250_000))},${two}]`, ['record-too-large']],
    ['too deep', `[${one},${nested(5000)},${two}]`, ['nesting-too-deep']],
    ['cut short', `[${one},${two},{"messages":[{"ro`, ['broken-json']],
    ['followed by rubbish', `[${one},${two},?]`, ['broken-json']],
    ['with a key named __proto__', `[${one},{"__proto__":${chat(tag('No.').slice(1))}},${two},`, ['broken-json']],
  ])('%s', async (_, content, findings) => {
    const sources = await read({ 'a.json': content });
    expect([headlinesOf(sources), findingsOf(sources)]).toEqual([['One.', 'Two.'], findings]);
  });

  test('a break before the first tag is reported, and one in a file with no tag is not', async () => {
    const sources = await read({ 'a.json': `// Mine\n[${one}]`, 'b.json': '{\n// The\ntimeline: 1 }' });
    expect([headlinesOf(sources), findingsOf(sources)]).toEqual([[], ['broken-json']]);
  });

  test('the one that is refused is named', async () => {
    const { findings } = await read({ 'a.json': `[${one},${chat('x'.repeat(250_000))}]` });
    expect(findings[0].message).toBe('Conversation 2 of this file is over 128 MB, so it was not read.');
  });
});

test('an archive stops at the limit, and a member that would pass it is refused unread', async () => {
  const folder = folderWith({ 'a.md.gz': gzipSync('x'.repeat(1_100_000)) });
  await writeZip(join(folder, 'b.zip'), [
    ['a.md', ['x'.repeat(1_100_000)]],
    ['b.md', [tag()]],
  ]);
  const sources = await readFolder(folder);
  expect(headlinesOf(sources)).toEqual(['Use one grid.']);
  expect(findingsOf(sources, folder)).toEqual(['archive-too-large a.md.gz', 'archive-too-large b.zip']);
});

test('a huge note keeps the text near its tags, on the right lines', async () => {
  const filler = 'Some words.\n'.repeat(100_000);
  const sources = await read({ 'a.md': `${filler}${tag()}\n${filler}` });
  expect([tagsOf(sources), findingsOf(sources)]).toMatchObject([[{ line: 100_001 }], ['text-left-out']]);
  expect(sources.conversations[0].messages[0].text.length).toBeLessThan(500_000);
});

test('a huge log keeps every position, and the words near its tags', async () => {
  const filler = jsonl(Array(600).fill({ role: 'user', content: 'x'.repeat(1000) }));
  const sources = await read({ 'a.jsonl': `${filler}${ONE}\n${filler}` });
  const texts = textsOf(sources.conversations[0]);
  expect([texts.length, texts[500], findingsOf(sources)]).toEqual([1201, '[…]', ['text-left-out']]);
  expect(texts.slice(550, 651)).not.toContain('[…]');
});

test('paths beyond ASCII are counted in bytes, so that each search fits on a command line', () => {
  const files = Array.from({ length: 9000 }, (_, index) => ({ path: `/${'記'.repeat(80)}${index}`, size: 1 }));
  const lengths = inBatches(files).map((batch) => Buffer.byteLength(batch.map(({ path }) => path).join(' ')));
  expect(Math.max(...lengths)).toBeLessThan(2 ** 19);
});

test('front matter that nests too deep gets a finding, and the tags below it are read', async () => {
  const snapshot = await loadFiles({
    'a.md': `---\ntitle: a\nmore: ${'['.repeat(300)}${']'.repeat(300)}\n---\n\n${tag()}`,
  });
  expect([snapshot.trail.savepoints.length, rulesOf(snapshot)]).toEqual([1, ['front-matter-refused']]);
});
