import { describe, expect, test } from 'vitest';
import { parseText } from '../../../src/tags/parse-text.js';
import { CHECKPOINT, fenced, HEADLINE, ONE_LINE, onlyTag, recordOf, TAG, tagWith } from './tags.js';

const frontMatter = (line) => `---\ncategory: a\ntimestamp: 2025-04-02\n${line}\n---\nGo`;

describe('publish', () => {
  const SPELLINGS = [
    'publish:false',
    'Publish: NO',
    'publish : off',
    'publish=0',
    'publish:"False"',
    'publish:[false]',
  ];

  test.each(SPELLINGS)('%s withholds in every shape', (field) => {
    const texts = [
      tagWith(field, '# Go'),
      tagWith('# Go', field),
      tagWith('# Go', '', 'Body.', `# ${field}`),
      tagWith(`<!-- ${field} -->`, '# Go'),
      tagWith('context:Why.', field).replace('/>', ''),
      `<Savepoint\n  category:a\n  # Go\n\n  ${field}`,
      ONE_LINE.replace('/>', `${field} />`),
      `<savepoint type="a" ${field}>Go</savepoint>`,
      `||| ${field}\n<Savepoint>\nGo\n</Savepoint>`,
      `${CHECKPOINT}\n${field}`,
      frontMatter(field),
    ];
    expect(texts.filter((text) => recordOf(text).publish)).toEqual([]);
  });

  test.each(['publish:flase', 'publish:never', 'publish:'])('the doubtful %s withholds', (field) => {
    expect(recordOf(tagWith(field, '# Go')).publish).toBe(false);
  });

  test.each(['publsh:false', 'pubilsh:no', 'publiish:0', 'privat:true'])('the misspelt %s withholds', (field) => {
    const texts = [tagWith(field, '# Go'), tagWith('# Go', field), ONE_LINE.replace('/>', `${field} />`)];
    expect(texts.filter((text) => recordOf(text).publish)).toEqual([]);
  });

  test('a publish line does not change the headline, and so the id', () => {
    expect(recordOf(tagWith('# Go', 'publish: false'))).toMatchObject({ headline: 'Go', body: null });
    expect(recordOf(ONE_LINE.replace('/>', 'publish:false />')).headline).toBe(HEADLINE);
  });

  test.each(['draft: true', 'Draft: "yes"', 'status: Draft'])('%s withholds front matter', (line) => {
    expect(recordOf(frontMatter(line)).publish).toBe(false);
  });

  test.each([
    tagWith('publish:true', '# Go'),
    tagWith('# We publish: nothing yet'),
    tagWith('auto_publish:false', '# Go'),
    tagWith('polish:no', 'primate:gibbon', '# Go'),
    frontMatter('draft: false'),
  ])('text %# is published', (text) => expect(recordOf(text).publish).toBe(true));
});

describe('comments', () => {
  test.each([
    `<!-- ${TAG} -->`,
    `<!--\n${TAG}`,
    `{/*\n${TAG}\n*/}`,
    fenced(`<!--\n${TAG}\n-->`),
    `&lt;!-- ${TAG} --&gt;`,
  ])('withhold the tag in text %#', (text) => {
    const tag = onlyTag(text);
    expect(tag).toMatchObject({ withheld: true, problems: [{ rule: 'tag-in-comment' }] });
    expect(text.slice(tag.start, tag.end)).toBe(TAG);
  });

  test('never reach a record', () => {
    const text = tagWith(
      '<!-- secret',
      '/> -->',
      'project:web<!-- secret -->',
      '# Use <!-- secret --> one',
      '<!-- secret -->',
      'grid.',
    );
    expect(recordOf(text)).toEqual(recordOf(tagWith('project:web', `# ${HEADLINE}`)));
  });

  test.each([
    ['a <!-- b --> c {/* d */} e', ['<!-- b -->', '{/* d */}']],
    ['a\n<!-- b\n\nc', ['<!-- b\n\nc']],
    ['a <!-- b', []],
    ['Type `<!--` and then `-->`.', []],
    ['`<!--` opens <!-- b -->', ['<!-- b -->']],
    [fenced('a <!-- b -->'), ['<!-- b -->']],
    [fenced('const page = `<p><!-- b --></p>`;'), ['<!-- b -->']],
    [`${fenced('<!-- a')}\nb -->`, ['<!-- a']],
    ['<!--\n```\n-->\na <!-- b\n```\n-->', ['<!--\n```\n-->', '<!-- b\n```\n-->']],
    ['if (a) { /* b */ c() }', []],
    ['a\r<!-- b', ['<!-- b']],
  ])('are found in %j', (text, expected) => {
    expect(parseText(text).comments.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
  });
});
