import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendSavepoint } from '../../../src/core/add/append.js';
import { newRecord, tagFor } from '../../../src/core/add/new-tag.js';
import { readTags } from '../../../src/tags/read-tags.js';
import { folderWith } from '../../support/files.js';
import { loadFolder } from '../../support/pipeline.js';

const NOW = new Date('2026-03-14T09:30:00.250Z');
const AWKWARD = ['/>', '<Savepoint', '</Savepoint>', '<!--', '-->', '%%', '%41', '[', ']', '"', '“', '**', '#', '|||'];
const MORE = ['```', 'project:x', '&lt;', '\\', '…', '$HOME', '{{', '}}', 'é', '日本', '🙂', ' ', 'word'];

test('an ordinary savepoint is a plain 3.2 tag on one line', () => {
  const record = newRecord(' Use\nSQLite. ', { context: 'One file: easy to copy.', keywords: 'db, storage' }, NOW);
  expect(tagFor(record)).toBe(
    '<Savepoint protocol_version:3.2 category:decision function:declaration timestamp:2026-03-14T09:30:00Z keywords:db, storage context:One file: easy to copy. # Use SQLite. />',
  );
});

test('any text reads back exactly, and is published', () => {
  const text = fc
    .array(fc.constantFrom(...AWKWARD, ...MORE), { minLength: 1, maxLength: 5 })
    .map((pieces) => pieces.join('').replace(/ +/g, ' ').trim() || 'word');
  const readsBack = (headline, context, project, body) => {
    const tag = tagFor(newRecord(headline, { context, project, body: `${body}\n\n  ${body}` }, NOW));
    const { tags } = readTags(`${tag}\n\n${tagFor(newRecord('Next.', {}, NOW))}`);
    expect(tags.map(({ record }) => record)).toMatchObject([
      { headline, context, project, body: `${body}\n\n  ${body}`, publish: true },
      { headline: 'Next.' },
    ]);
  };
  fc.assert(fc.property(text, text, text, text, readsBack), { seed: 18, numRuns: 300 });
});

test('a mark of privacy withholds, also in a tag that must be encoded', () => {
  const [{ record }] = readTags(tagFor(newRecord('A plan #private', { context: '[a blank]' }, NOW))).tags;
  expect(record).toMatchObject({ headline: 'A plan #private', context: '[a blank]', publish: false });
});

test.each([
  ['true', true],
  ['Yes', true],
  ['no', false],
  ['later', false],
])('publish=%s means what it does in a tag', (publish, isPublished) => {
  expect(readTags(tagFor(newRecord('One.', { publish }, NOW))).tags[0].record.publish).toBe(isPublished);
});

test('the same headline twice in one second makes two savepoints', async () => {
  const folder = folderWith({ 'a.md': 'My own words.\r\n' });
  const add = (project) => appendSavepoint(join(folder, 'a.md'), newRecord('Ship it.', { project }, NOW));
  const ids = await Promise.all([add('one'), add('two')]);
  const { trail } = await loadFolder(folder);
  expect(ids.map((id) => trail.byId.get(id).project)).toEqual(['one', 'two']);
  expect(readFileSync(join(folder, 'a.md'), 'utf8')).toMatch(/^My own words\.\r\n([^\n]*\r\n)+$/);
});

test.each([
  ['a.md', '```text example\n', 'ends inside a tag or an example'],
  ['a.md', Buffer.from('caf\xe9', 'latin1'), 'is not UTF-8'],
  ['log.jsonl', '{}\n', 'is not a note'],
])('%s is left as it is when it holds %j', async (name, content, problem) => {
  const path = join(folderWith({ [name]: content }), name);
  await expect(appendSavepoint(path, newRecord('One.', {}, NOW))).rejects.toThrow(problem);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
});
