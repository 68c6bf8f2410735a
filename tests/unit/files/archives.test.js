import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { writeZip } from '../../bench/archive/zip.js';
import { folderWith } from '../../support/files.js';
import { chatgpt, claudeAi, line } from '../../support/logs.js';
import { findingsOf, fixture, headlinesOf, jsonl, read, readFolder, tag } from '../../support/sources.js';

async function zip(members) {
  const path = join(folderWith(), 'a.zip');
  await writeZip(
    path,
    Object.entries(members).map(([name, content]) => [name, [content]]),
  );
  return readFileSync(path);
}

const part = (names) => JSON.stringify([chatgpt(line(names), { conversation_id: names })]);

test('a split export is read, and what it carries along is machinery', async () => {
  const sources = await read({
    'export.zip': await zip({
      'conversations-001.json': part('u2 a2*'),
      'conversations-000.json': part('u1 a1*'),
      'upload.md': tag('An upload.'),
      'model_comparisons.json': JSON.stringify({ text: tag('Decided at a1.') }),
      '__MACOSX/._conversations-000.json': '\0',
    }),
  });
  expect(headlinesOf(sources)).toEqual(['Decided at a1.', 'Decided at a2.']);
  expect(findingsOf(sources)).toEqual(['machinery-tag:1']);
});

test('a zip of zips, a zip of notes and odd names are read', async () => {
  const inner = await zip({ 'conversations.json': JSON.stringify([claudeAi(line('u1 a1*'))]) });
  const sources = await read({
    'a.ZIP': await zip({ 'conversations-000.zip': inner, '../Café.md.gz': gzipSync(tag()) }),
  });
  expect([headlinesOf(sources), sources.findings]).toEqual([['Use one grid.', 'Decided at a1.'], []]);
});

test('a log and its compressed twin are one conversation', async () => {
  const { conversations } = await read({
    'a.jsonl': fixture('codex.jsonl'),
    'a.jsonl.zst': fixture('codex.jsonl.zst'),
  });
  expect(conversations).toHaveLength(1);
  expect(conversations[0].messages[1].origin.path).toMatch(/a\.jsonl$/);
});

test('a broken archive is an error that costs only itself', async () => {
  const folder = folderWith({
    'a.zip': (await zip({ 'a.md': tag() })).subarray(0, 100),
    'b.zip': '<html>Link expired</html>',
    'c.md.gz': gzipSync(tag()).subarray(0, 40),
    'd.jsonl.zst': fixture('codex.jsonl.zst').subarray(0, 200),
    'e.docx': (await zip({ 'a.xml': '' })).subarray(0, 50),
    'f.md': tag(),
  });
  const sources = await readFolder(folder);
  expect(headlinesOf(sources)).toEqual(['Use one grid.']);
  expect(findingsOf(sources, folder)).toEqual(
    ['a.zip', 'b.zip', 'c.md.gz', 'd.jsonl.zst'].map((name) => `broken-archive ${name}`),
  );
});

test('a damaged member is named, and the others are read', async () => {
  const bytes = await zip({ 'a.md': tag('Lost.'), 'b.md': tag() });
  const sources = await read({ 'a.zip': bytes.fill(0xff, 34, 60) });
  expect(headlinesOf(sources)).toEqual(['Use one grid.']);
  expect(sources.findings).toMatchObject([{ rule: 'broken-archive', message: expect.stringMatching(/^a\.md: /) }]);
});

test('a compressed log that is cut short keeps what came before', async () => {
  const packed = gzipSync(jsonl([tag(), ...Array(5000).keys()].map((content) => ({ role: 'user', content }))));
  const sources = await read({ 'a.jsonl.gz': packed.subarray(0, -100) });
  expect([headlinesOf(sources), findingsOf(sources)]).toEqual([['Use one grid.'], ['broken-archive']]);
});

test('archives inside archives come to an end', async () => {
  const nested = [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), tag());
  expect(findingsOf(await read({ 'a.md.gz': nested }))).toEqual(['archive-too-large']);
});

test('a collected file inside an archive is reported', async () => {
  const sources = await read({ 'a.jsonl.gz': gzipSync('{"savepointTrail":"collected"}\n') });
  expect([sources.collectedFiles, findingsOf(sources)]).toEqual([[], ['packed-collection']]);
});
