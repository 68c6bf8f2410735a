import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { buildSearchIndex } from '../../../src/search/index-files.js';
import { search } from '../../../src/search/match.js';
import { createMemoryIndex } from '../../../src/search/memory-index.js';
import { parseQuery } from '../../../src/search/query.js';
import { openSiteIndex } from '../../../src/search/site-index.js';
import { suggest } from '../../../src/search/suggest.js';
import { FILES } from '../../fixtures/search/archive.js';
import { claudeLog, tag } from '../../support/archive.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { loadFiles } from '../../support/pipeline.js';

const WORDS =
  'plate plates plateau run running runner zz fizz C++ c v3.2 3.2 readTrail read snake_case Größe grosse 板块 边 한국어 İz ΟΔΟΣ ﬁle file 😀 \ud800 , a1b2'.split(
    ' ',
  );
const sentence = (maxLength) =>
  fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength }).map((words) => words.join(' '));

async function siteIndexOf(loaded) {
  const folder = folderWith({ 'package.json': { type: 'module' } });
  const { files } = await buildSearchIndex(loaded);
  writeFiles(folder, Object.fromEntries([...files].map(([name, content]) => [name, Buffer.from(content)])));
  return openSiteIndex(join(folder, '/'));
}

beforeAll(() => vi.stubGlobal('fetch', async (path) => new Response(readFileSync(path.replace(/\?.*/, '')))));
afterAll(() => vi.unstubAllGlobals());

test('both indexes give the same hits and scores, also where savepoints share a record', async () => {
  const notes = fc.sample(fc.tuple(sentence(3), sentence(3), sentence(8)), { seed: 1, numRuns: 450 });
  const sections = notes.map(
    ([headline, context, text], index) => `## Part\n\n${text}\n\n${tag(`${headline} n${index}`, { context })}`,
  );
  const loaded = await loadFiles({ 'content/notes.md': sections.join('\n\n') });
  const site = await siteIndexOf(loaded);
  const clause = fc
    .tuple(fc.constantFrom('$', '$', '"$"', '-$'), sentence(2))
    .map(([form, words]) => form.replace('$', words));

  expect(await search(parseQuery('part'), site)).toHaveLength(450);
  for (const clauses of fc.sample(fc.array(clause, { minLength: 1, maxLength: 2 }), { seed: 2, numRuns: 150 })) {
    const query = parseQuery(clauses.join(' '));
    const scored = async (index) => (await search(query, index)).map(({ number, score }) => [number, score]);
    expect(await scored(site), query.text).toEqual(await scored(createMemoryIndex(loaded)));
  }
});

test('the talk that led to a tag outranks the talk around its neighbours', async () => {
  const at = (minute) => ({ timestamp: `2026-03-14T09:0${minute}:00Z` });
  const turns = [
    'Which order?',
    tag('Before.', at(1)),
    'What of the plate boundaries?',
    `Cut them.\n\n${tag('About it.', at(2))}\n\n${tag('Also about it.', at(3))}`,
    'And the pictures?',
    tag('After.', at(4)),
  ];
  const loaded = await loadFiles({ 'log.jsonl': claudeLog(turns) });
  const memory = createMemoryIndex(loaded);
  for (const index of [memory, await siteIndexOf(loaded)]) {
    const hits = await search(parseQuery('plate boundaries'), index);
    const headlines = hits.map(({ number }) => memory.records[number].savepoint.headline);
    expect(headlines).toEqual(['Also about it.', 'About it.', 'After.', 'Before.']);
  }
});

test('the same input gives the same files, and none of the stock interface', async () => {
  const loaded = await loadFiles(FILES);
  const { files } = await buildSearchIndex(loaded);
  expect(Object.fromEntries((await buildSearchIndex(loaded)).files)).toEqual(Object.fromEntries(files));
  expect([...files.keys()].filter((name) => /\.(js|css)$/.test(name))).toEqual(['pagefind.js']);
});

test('an empty archive has an index that finds nothing', async () => {
  const site = await siteIndexOf(await loadFiles({ 'content/empty.md': 'Nothing yet.' }));
  expect(await search(parseQuery('nothing 2026-01-01-0123456789'), site)).toEqual([]);
});

test.each([
  ['boundries', ['boundaries']],
  ['palte zones', ['plate zones', 'zones']],
  ['plate orchid', ['plate']],
  ['"boundaries plate"', ['boundaries plate']],
  ['function:drift', ['function:drift_detected']],
  ['globe project:atlas', ['globe', 'project:atlas']],
  ['orchid', []],
  ['marzipam', []],
])('%s suggests %j', async (text, expected) => {
  const suggestions = await suggest(parseQuery(text), createMemoryIndex(await loadFiles(FILES)));
  expect(suggestions.map(({ query }) => query)).toEqual(expected);
});
