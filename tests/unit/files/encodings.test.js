import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { searchFiles } from '../../../src/files/candidates.js';
import { HEAD_BYTES } from '../../../src/files/open.js';
import { timeOf } from '../../../src/formats/shared/time.js';
import { folderWith } from '../../support/files.js';
import { findingsOf, headlinesOf, jsonl, read, tag } from '../../support/sources.js';

const HEADLINE = 'Café’s “menu” costs €5.';
const WINDOWS_1252 = { '’': '\x92', '“': '\x93', '”': '\x94', '€': '\x80' };
const inWindows1252 = (text) =>
  Buffer.from(
    text.replace(/[’“”€]/g, (sign) => WINDOWS_1252[sign]),
    'latin1',
  );
const unicodeEscape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
const withoutPlaces = ({ conversations, findings }) => ({
  findings,
  conversations: conversations.map(({ id, messages }) => [id, messages.map(({ id, text }) => [id, text])]),
});

describe.each([
  ['a.md', tag(HEADLINE)],
  ['a.html', `<pre>${tag(HEADLINE)}</pre>`],
  ['a.jsonl', jsonl([{ role: 'user', content: tag(HEADLINE) }])],
  ['a.json', JSON.stringify([{ role: 'user', content: tag(HEADLINE) }], null, 2)],
])('%s gives the same text and ids', (name, text) => {
  test.each([
    ['with a BOM', `\ufeff${text}`],
    ['in UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ...(name.includes('json') ? [] : [['in Windows-1252', inWindows1252(text)]]),
    ['with CRLF', text.replaceAll('\n', '\r\n').replaceAll('\\n', '\\r\\n')],
    ['with decomposed accents', text.normalize('NFD')],
    ['with citation marks', text.replace('menu', 'menu\ue200cite\ue202turn0\ue201\ue203')],
    ['gzipped', gzipSync(text)],
  ])('%s', async (_, content) => {
    const clean = await read({ [name]: text });
    expect(headlinesOf(clean)).toEqual([HEADLINE]);
    expect(withoutPlaces(await read({ [name.toUpperCase()]: content }))).toEqual(withoutPlaces(clean));
  });
});

test('terminal colours, lone surrogates and raw line separators are dealt with', async () => {
  const coloured = tag().replace('<Savepoint', '<\x1b[1;31mSave\x1b[m\x1b[Kpoint');
  const sources = await read({
    'a.txt': coloured,
    'b.jsonl': jsonl([{ role: 'user', content: `\ud83d\u2028\n${coloured}` }]),
  });
  expect(sources.conversations.map(({ messages }) => messages[0].text)).toEqual([tag(), `\ufffd\u2028\n${tag()}`]);
});

test('UTF-16 without its mark is reported, and not guessed at', async () => {
  const bytes = Buffer.from(tag(HEADLINE), 'utf16le');
  const sources = await read({ 'a.md': bytes, 'b.md': Buffer.from(bytes).swap16() });
  expect([headlinesOf(sources), findingsOf(sources)]).toEqual([[], ['unknown-encoding', 'unknown-encoding']]);
});

test('a line in another encoding, or a character that is cut in two, harms no other line', async () => {
  const bytes = Buffer.concat([
    Buffer.from('Caf\xe9\n\n', 'latin1'),
    Buffer.from(`${tag(HEADLINE)}\n€`).subarray(0, -1),
  ]);
  const sources = await read({ 'a.md': bytes });
  expect([headlinesOf(sources), findingsOf(sources)]).toEqual([[HEADLINE], ['bad-byte:1']]);
});

test('a note in Windows-1252 stays so where two of its bytes happen to be UTF-8', async () => {
  expect(headlinesOf(await read({ 'a.md': inWindows1252(`“CAFÉ”\n\n${tag(HEADLINE)}`) }))).toEqual([HEADLINE]);
});

test.each([
  ['a.jsonl', jsonl([{ role: 'user', content: `${tag(HEADLINE)}\n\n4 @ and 5 @` }]), 'bad-byte:1'],
  ['a.json', JSON.stringify([{ role: 'user', content: `${tag(HEADLINE)}\n\n4 @ and 5 @` }], null, 2), 'bad-byte'],
])('a bad byte in %s costs one character and a finding', async (name, text, finding) => {
  const sources = await read({ [name]: Buffer.from(text).map((byte) => (byte === 0x40 ? 0xa3 : byte)) });
  expect(sources.conversations[0].messages[0].text).toBe(`${tag(HEADLINE)}\n\n4 \ufffd and 5 \ufffd`);
  expect(findingsOf(sources)).toEqual([finding]);
});

test('the search finds an opener in any case and JSON spelling', async () => {
  const spellings = (letter) =>
    [letter, letter.toUpperCase()].flatMap((cased) => [
      cased,
      cased,
      unicodeEscape(cased),
      `\\u001b[0m${cased}`,
      `\x1b[0m${cased}`,
    ]);
  const spelt = (words) => fc.tuple(...[...words].map((letter) => fc.constantFrom(...spellings(letter))));
  const oneChange = (words) =>
    fc.tuple(spelt(words), fc.nat(words.length - 1)).map(([letters, at]) => [...words].with(at, letters[at]));
  const openers = fc.oneof(...['<savepoint', 'accepted timeline'].flatMap((words) => [spelt(words), oneChange(words)]));
  const texts = fc.sample(openers, { seed: 1, numRuns: 1000 }).map((letters) => `point ${letters.join('')}`);
  const folder = folderWith({ ...texts, quiet: 'SAVEPOINT a; -- an accepted point \\u001b[0m' });
  const files = [...texts.keys(), 'quiet'].map((name) => ({ path: join(folder, `${name}`), size: 2000 }));
  const found = (await Promise.all(await searchFiles(files, { files, folders: [], excluded: [] }))).flatMap(
    ({ hits }) => [...hits],
  );
  expect(files.map(({ path }) => path).filter((path) => !found.includes(path))).toEqual([join(folder, 'quiet')]);
});

test.each([1, 5, 115, 116])('a tag that starts %i bytes before the end of a chunk is whole', async (before) => {
  const text = `${'x'.repeat(HEAD_BYTES - before - 1)}\n${tag(HEADLINE)}`;
  expect(headlinesOf(await read({ 'a.md': text }))).toEqual([HEADLINE]);
});

test('times are UTC whatever their spelling, and unknown is not 1970', () => {
  const spellings = ['2026-01-02T04:04:05+01:00', '2026-01-02 03:04:05', 1767323045, 1767323045000];
  expect(spellings.map(timeOf)).toEqual(Array(4).fill(Date.UTC(2026, 0, 2, 3, 4, 5)));
  expect([0, null, 'soon', 1e300, '2026-13-45T00:00:00Z'].map(timeOf)).toEqual(Array(5).fill(null));
});
