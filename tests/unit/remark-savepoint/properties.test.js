import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankRecord } from '../../../plugins/remark-savepoint/grammar/blank-record.js';
import { writeTag } from '../../../plugins/remark-savepoint/grammar/write.js';
import { recordSchema } from '../../../plugins/remark-savepoint/record.js';
import { normalizeForId } from '../../../plugins/remark-savepoint/text/normalize.js';
import { readTags } from '../../../src/tags/read-tags.js';
import { anyText, SETTINGS } from './arbitrary.js';
import { CHECKPOINT, fenced, prefixed, recordOf, TAG, tagWith } from './tags.js';

const WORDS = [
  'grid',
  'café',
  '日本語',
  "it's",
  '"so"',
  'a:b',
  'note:',
  'type:x',
  '#12',
  '#',
  '>',
  '/>',
  '<br/>',
  '*',
  '[x]',
  '&amp;',
  'a=b',
  '|',
];
const sentence = fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }).map((words) => ['Use', ...words].join(' '));
const optional = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const time = fc
  .date({ min: new Date('1990-01-01'), max: new Date('2090-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString().replace(/\.\d+/, ''));
const paragraph = fc.oneof(sentence, fc.constantFrom('# Heading', '- a\n  - b', '> quote', '/>', '~~~\n# code\n~~~'));

const records = fc
  .record({
    headline: sentence,
    body: optional(fc.array(paragraph, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('\n\n'))),
    context: optional(sentence),
    timestamp: time,
    timestampIsZoneless: fc.boolean(),
    project: optional(sentence),
    category: optional(sentence),
    function: optional(sentence),
    keywords: fc.uniqueArray(sentence, { maxLength: 3 }),
    supersedes: optional(sentence),
    publish: fc.boolean(),
    extra: fc.dictionary(fc.constantFrom('mood', 'constructor', 'thème'), sentence, { noNullPrototype: true }),
  })
  .map((fields) => ({ ...blankRecord('savepoint', ''), ...fields }));

const reformattings = fc.subarray([
  (text) => text.replace('<Savepoint', '<savepoint'),
  (text) => text.replace(/^( +)(timestamp|category):/gm, (_, indent, key) => `${indent}${key.toUpperCase()}: `),
  (text) => text.replace(/^( *# Use) (?=grid|café)/m, '$1\n    '),
  (text) => text.replace(/^( *# Use.*)'/m, '$1’'),
  (text) => text.replace(/^ +/gm, '\t'),
  (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  (text) => fenced(text, 'xml'),
  (text) => prefixed('> ', text),
  (text) => `Before.\n\n${text}\n\nAfter.`,
  (text) => text.normalize('NFD').replaceAll(' ', '\u00A0'),
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
]);

test('writing a record and reading it back changes nothing', () => {
  const property = fc.property(records, (record) => {
    expect(recordOf(writeTag(record))).toEqual(record);
  });
  fc.assert(property, SETTINGS);
});

test.each([TAG, tagWith('context:Why.'), tagWith(), `${CHECKPOINT}\nProject: ferry`, `${CHECKPOINT}\nPublish: no`])(
  'clean text %# is written back as it was',
  (text) => expect(writeTag(recordOf(text))).toBe(text),
);

test('reformatting never changes what an id is made from', () => {
  const property = fc.property(records, reformattings, (record, steps) => {
    const { timestamp, headline } = recordOf(
      steps.reduce((text, step) => step(text), writeTag({ ...record, body: null })),
    );
    expect([timestamp, normalizeForId(headline)]).toEqual([record.timestamp, normalizeForId(record.headline)]);
  });
  fc.assert(property, SETTINGS);
});

test('any text gives valid, ordered tags that do not overlap', () => {
  const property = fc.property(anyText, (text) => {
    let previousEnd = 0;
    for (const { start, end, outer, record } of readTags(text).tags) {
      const offsets = [previousEnd, outer.start, start, start + 1, end, outer.end, text.length];
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      expect(recordSchema.safeParse(record).success).toBe(true);
      previousEnd = outer.end;
    }
  });
  fc.assert(property, SETTINGS);
});

test('text for an id is composed, straight-quoted and collapsed, and keeps its case', () => {
  expect(normalizeForId(' “Cafe\u0301”\u00A0\n isn’t ')).toBe('"Café" isn\'t');
});
