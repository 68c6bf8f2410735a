import { describe, expect, test } from 'vitest';
import { tagRules } from '../../../plugins/remark-savepoint/grammar/rules.js';
import { readTags } from '../../../src/tags/read-tags.js';
import { CHECKPOINT, fenced, HEADLINE, headlinesOf, ONE_LINE, onlyTag, rulesOf, TAG, tagWith } from './tags.js';

const timed = (time) => TAG.replace(/timestamp:.*/, () => `timestamp:${time}`);
const withYaml = (yaml) => `---\ncategory: a\ntimestamp: 2025-04-02\n${yaml}\n---\nGo`;

const FIRES = {
  'tag-too-large': tagWith('# Go', '', 'é'.repeat(33_000)),
  'front-matter-refused': withYaml(`tags: ${'['.repeat(300)}${']'.repeat(300)}`),
  'missing-field': TAG.replace(/ +category.*\n/, ''),
  'missing-headline': tagWith(),
  'unreadable-timestamp': timed('last Tuesday'),
  'ambiguous-timestamp': timed('03/04/2025'),
  'unclosed-tag': TAG.replace('/>', ''),
  'unreadable-tag': '<savepoint 16:07>',
  'repeated-field': tagWith('category:other', '# Go'),
  'field-after-headline': tagWith('# Go', 'project:web'),
  'misspelt-field': tagWith('supercedes:Stay.', '# Go'),
  'misspelt-tag': TAG.replace('Savepoint', 'Savepiont'),
  'legacy-syntax': '<savepoint type="a" date="2025-04-02">Go</savepoint>',
  'loose-timestamp': timed('2025-04-02 09:00'),
  'several-headlines': tagWith('# One', '# Two'),
  'tag-in-comment': `<!--\n${TAG}\n-->`,
  'tag-template': timed('[ISO 8601 UTC]'),
  'tag-example': fenced(TAG, 'xml example'),
  'tag-mention': `Write \`${ONE_LINE}\` to mark it.`,
};

describe('rules', () => {
  test.each(Object.keys(tagRules))('%s fires alone', (rule) => expect(rulesOf(FIRES[rule])).toEqual([rule]));

  test.each([TAG, ONE_LINE, fenced(TAG), CHECKPOINT, timed('2025-04-02'), tagWith('# Go', '', 'é'.repeat(32_000))])(
    'none fires on clean text %#',
    (text) => {
      expect(headlinesOf(text)).toHaveLength(1);
      expect(rulesOf(text)).toEqual([]);
    },
  );

  test.each([
    ['projet', 'project'],
    ['porject', 'project'],
    ['keyword', 'keywords'],
    ['contexts', 'context'],
  ])('%s is taken for a slip of %s', (typed, meant) => {
    expect(onlyTag(tagWith(`${typed}:a`, '# Go')).problems).toMatchObject([
      { message: `"${typed}" is not a known field. Did you mean "${meant}"?` },
    ]);
  });

  test.each(['content:a', 'product:a', 'data:a', 'functions:a'])("%s is the author's own field", (field) => {
    expect(rulesOf(tagWith(field, '# Go'))).toEqual([]);
  });
});

describe('what is not a savepoint', () => {
  test.each([
    ...['YYYY-MM-DD', '____', '$(date)', '{{date}}', '<now>', '[timestamp]', '2025-XX-XX'].map(timed),
    ...['[one sentence]', '<what changed>', '____', '...', '{{text}}'].map((headline) => tagWith(`# ${headline}`)),
    withYaml('').replace('Go', '[free text that is\n wrapped]'),
    '<Savepoint category:... function:... />',
  ])('template %#', (text) => {
    expect(headlinesOf(text)).toEqual([]);
    expect(rulesOf(text)).toEqual(['tag-template']);
  });

  test.each([
    'Use <Savepoint ... /> or `<Savepoint ... />`.',
    'grep "<Savepoint" notes.md',
    'It opens with <Savepoint\n\n# Next section',
    '<Savepoint></Savepoint>',
    'List<Savepoint> all;\ntype: int',
    '<savepointPath>/tmp</savepointPath>',
    '<savepoint-dir>a</savepoint-dir>',
    'ROLLBACK TO\n<savepoint name>',
    '<savepoint>0</savepoint>',
    '<savepoint>\n  <name>first</name>\n</savepoint>',
    '<savepoint id="3" name="first"/>',
    '<SavePoint key={id} />',
    '<SavePoint\n  type="auto"\n  onSave={() => save()}\n/>',
    '<SavePoint\n  {...props}\n/>',
    '<SavePoint\n  active\n/>',
    '<Savepoint />',
  ])('%j is passed over in silence', (text) => expect(readTags(text)).toEqual({ tags: [], skipped: [] }));

  test('a tag cut off in its fields is reported', () => {
    expect(rulesOf('<Savepoint\n  protocol_version:3.2\n  categ')).toEqual(['unreadable-tag']);
  });
});

describe('limits', () => {
  test('a large tag is refused whole, and the next is read', () => {
    const large = FIRES['tag-too-large'];
    const { tags, skipped } = readTags(`${large}\n${TAG}`);
    expect(skipped).toMatchObject([{ start: 0, end: large.length }]);
    expect(tags).toMatchObject([{ record: { headline: HEADLINE } }]);
  });

  test('aliases that explode or loop are refused', () => {
    const keys = ['tags', 'keywords', 'context', 'influence', 'project', 'summary'];
    const level = (key, index) => `${key}: &a${index} [${Array(9).fill(index ? `*a${index - 1}` : 'x')}]`;
    expect(rulesOf(withYaml(keys.map(level).join('\n')))).toEqual(['front-matter-refused']);
    expect(rulesOf(withYaml('tags: &a [*a]'))).toEqual(['front-matter-refused']);
  });

  test.each(['<Savepoint\n', '<Savepoint a:b ', '<savepoint>', '>', '`', '``` ', 'a <!-- ', '{/* ', '||| a:b\n', '/>'])(
    'a tag is found after 50,000 of %j',
    (unit) => expect(headlinesOf(`${unit.repeat(50_000)}\n\n.\n\n${TAG}`)).toEqual([HEADLINE]),
    30_000,
  );
});
