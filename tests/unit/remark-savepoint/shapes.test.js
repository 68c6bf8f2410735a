import { describe, expect, test } from 'vitest';
import { readTags } from '../../../src/tags/read-tags.js';
import { FIELDS, fenced, HEADLINE, headlinesOf, ONE_LINE, onlyTag, prefixed, recordOf, TAG, tagWith } from './tags.js';

const TIME = '2025-04-02T09:00:00Z';
const ATTRIBUTES = `category="design" type='declaration' timestamp='${TIME}'`;
const LINES = FIELDS.join('\n');
const FRONT_MATTER = `---\ncategory: design\nfunction: declaration\ntimestamp: ${TIME}\n---\n`;

const SHAPES = {
  'version 3': TAG,
  'one line': ONE_LINE,
  'one line with spaces after colons': ONE_LINE.replace(/([a-z]):/g, '$1: '),
  'one line with single pipes': `<Savepoint | ${FIELDS.join(' | ')} | # ${HEADLINE} />`,
  'one line with triple pipes': `<Savepoint ||| ${FIELDS.join(' ||| ')} ||| # ${HEADLINE} />`,
  'closer after the headline': `<Savepoint\n${LINES}\n# ${HEADLINE} />`,
  'fields on one later line': `<Savepoint\n${FIELDS.join(' ')}\n# ${HEADLINE}\n/>`,
  'double-spaced': TAG.replaceAll('\n', '\n\n'),
  'upper case': TAG.replace(/savepoint|\w+:(?=[a-z3]|2025)/gi, (word) => word.toUpperCase()),
  'bracketed values': TAG.replace(/^( +\w+):(.*)/gm, '$1:[$2]'),
  'fields, then a body': `<Savepoint\n${LINES}\n>\n# ${HEADLINE}\n</Savepoint>`,
  'bracket after the last field': `<Savepoint\n${LINES}>\n${HEADLINE}\n</Savepoint>`,
  'version 3 with an end tag': `<Savepoint\n${LINES}\n# ${HEADLINE}\n</Savepoint>`,
  'fields inside the body': `<savepoint>\ncategory: design\ntype: declaration\ndate: ${TIME}\n\n${HEADLINE}\n</savepoint>`,
  attributes: `<savepoint ${ATTRIBUTES}>\n${HEADLINE}\n</savepoint>`,
  'attributes on one line': `<savepoint ${ATTRIBUTES}>${HEADLINE}</savepoint>`,
  'attributes on several lines': `<savepoint\n${ATTRIBUTES.replaceAll(' ', '\n')}>\n${HEADLINE}\n</savepoint>`,
  'attributes, self-closed': `<savepoint ${ATTRIBUTES} />\n${HEADLINE}`,
  'attributes, never closed': `<savepoint ${ATTRIBUTES}>\n\n${HEADLINE}`,
  'attributes with a summary': `<savepoint ${ATTRIBUTES} summary="${HEADLINE}"/>`,
  'fields inside a body that never closes': `<savepoint>\n${LINES}\n\n${HEADLINE}`,
  'pipes before the tag': `${prefixed('||| ', LINES)}\n<Savepoint>\n${HEADLINE}\n</Savepoint>`,
  'pipes inside the tag': `<Savepoint\n${prefixed('||| ', LINES)}\n||| # ${HEADLINE}\n/>`,
  'XML children': `<savepoint>\n<category>design</category><type>declaration</type>\n<date>${TIME}</date>\n<summary>${HEADLINE}</summary>\n</savepoint>`,
  'cut off': `<Savepoint\n${LINES}\n# ${HEADLINE}`,
};

const PLACES = {
  'in prose': (tag) => tag,
  'in a fence': (tag) => fenced(tag, 'xml'),
  'in a tilde fence': (tag) => `~~~\n${tag}\n~~~`,
  'in a quote': (tag) => prefixed('> ', tag),
  'in a fence in a nested quote': (tag) => prefixed('> > ', fenced(tag)),
  'in a list': (tag) => `1. ${prefixed('   ', tag).trimStart()}`,
  'entity-escaped': (tag) => tag.replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
  'backslash-escaped': (tag) => tag.replace(/[<_#]/g, '\\$&'),
  'with CRLF': (tag) => tag.replaceAll('\n', '\r\n'),
  'with no-break spaces': (tag) => tag.replaceAll(' ', '\u00A0'),
};

const EXPECTED = { headline: HEADLINE, category: 'design', function: 'declaration', timestamp: TIME, body: null };

describe.each(Object.entries(SHAPES))('%s', (_shape, tag) => {
  test.each(Object.entries(PLACES))('%s', (_place, place) => {
    const record = recordOf(`Before.\n\n${place(tag)}\n\nAfter.\n`);
    expect(record).toMatchObject(EXPECTED);
    expect(record.extra).toEqual({});
  });

  test('spans exactly its own text', () => {
    const text = `Before.\n\n${tag}\n\nAfter.`;
    const { start, end } = onlyTag(text);
    expect(text.slice(start, end)).toBe(tag);
  });

  test('never swallows the next tag', () => {
    const swallowed = Object.values(SHAPES).filter(
      (next) => headlinesOf(`${tag}\n${next}`).join() !== [HEADLINE, HEADLINE].join(),
    );
    expect(swallowed).toEqual([]);
  });
});

describe('fields', () => {
  test('one line is split at keys, not at spaces', () => {
    const line =
      '<Savepoint keywords:type, node:fs mood:very calm context:see https://a.example at 9:30, the project: late #12 project:web # Go />';
    expect(recordOf(line)).toMatchObject({
      keywords: ['type', 'node:fs'],
      extra: { mood: 'very calm' },
      context: 'see https://a.example at 9:30, the project: late #12',
      project: 'web',
      headline: 'Go',
    });
  });

  test.each([
    'a > b',
    'ends in >',
    'List<T>',
    'use # and type:x, or />  here',
    '[a] or [b]',
    '[[Wiki]]',
    '日本語: はい',
  ])('a value may be %s', (value) => {
    const expected = { context: value.replace('  ', ' '), headline: 'Go' };
    expect(recordOf(tagWith(`context:${value}`, '# Go'))).toMatchObject(expected);
  });

  test.each(['#type #grid', 'type, grid', '[type, grid]', '["type", "grid"]', '\n  - type\n  - grid', '#type, #grid'])(
    'keywords may be written as %j',
    (value) => expect(recordOf(tagWith(`tags: ${value}`, '# Go')).keywords).toEqual(['type', 'grid']),
  );

  test('a wrapped value is joined', () => {
    expect(recordOf(tagWith('context:One', 'two.', '# Go')).context).toBe('One two.');
  });

  test('a stand-in is extra when the real field is there', () => {
    expect(recordOf(tagWith('type:note', 'summary:Short.', '# Go')).extra).toEqual({ type: 'note', summary: 'Short.' });
  });

  test('keys that objects inherit are kept as text', () => {
    const { extra } = recordOf(tagWith('__proto__:a', 'constructor:b', '# Go'));
    expect(JSON.stringify(extra)).toBe('{"__proto__":"a","constructor":"b"}');
  });

  test('none is required', () => {
    expect(recordOf('<Savepoint # Go />')).toMatchObject({ headline: 'Go', timestamp: null });
  });

  test('decomposed accents and a byte order mark change nothing', () => {
    const tag = tagWith('thème:café', '# Décidé');
    expect(recordOf(`\uFEFF${tag.normalize('NFD')}`)).toEqual(recordOf(tag));
  });
});

describe('text', () => {
  const HARD = [
    'Match <savepoint tags',
    'a > b',
    'Close with />',
    'Use <br/> less',
    'Drop </Savepoint> now',
    'Write <Savepoint category:x /> inline',
    '[WIP] C# *and* F#',
  ];

  test.each(HARD)('a headline may be %s', (headline) => {
    expect(headlinesOf(tagWith(`# ${headline}`))).toEqual([headline]);
    expect(headlinesOf(ONE_LINE.replace(HEADLINE, headline))).toEqual([headline]);
  });

  test('an unmarked line continues the headline, and a blank line starts the body', () => {
    const record = recordOf(tagWith('# Use one', '  grid: always.', '', 'Because:', '  - it is simple'));
    expect(record).toMatchObject({ headline: 'Use one grid: always.', body: 'Because:\n  - it is simple' });
  });

  test('later # lines are the body', () => {
    const record = recordOf(tagWith('# One.', '#', '# Two.', '# Three.', '# End of Savepoint.'));
    expect(record).toMatchObject({ headline: 'One.', body: 'Two.\nThree.' });
  });

  test('a Markdown body keeps its headings and fences', () => {
    const body = `Why.\n\n# Detail\n\n${fenced('# comment\n<a\n/>\n</Savepoint>')}`;
    expect(recordOf(`<Savepoint\n${LINES}\n>\n# Go\n\n${body}\n</Savepoint>`).body).toBe(body);
  });

  test('without a # line, the first line is the headline', () => {
    const record = recordOf(`<savepoint ${ATTRIBUTES}>\nDecision: one.\nTwo.\n</savepoint>`);
    expect(record).toMatchObject({ headline: 'Decision: one.', body: 'Two.' });
  });

  test('without text, a label is derived', () => {
    expect(recordOf(tagWith('context:Why.'))).toMatchObject({ headline: 'Why.', headlineIsDerived: true });
    expect(recordOf(`${tagWith()}\nProse.`)).toMatchObject({
      headline: 'declaration · design',
      headlineIsDerived: true,
    });
  });
});

describe('ends', () => {
  test('tags share a line with prose and with each other', () => {
    const text = 'So <Savepoint type:a # One /> and <Savepoint type:a # Cut <Savepoint type:a # Two /> then <br/>.';
    expect(headlinesOf(text)).toEqual(['One', 'Cut', 'Two']);
  });

  test.each([fenced('<img\n/>'), '<Image\n  src="a.png"\n/>', 'A line.<br/>'])(
    'a later %j is not its closer',
    (later) => {
      for (const tag of [SHAPES['closer after the headline'], SHAPES['cut off']]) {
        expect(recordOf(`${tag}\n\nPrivate.\n\n${later}`)).toMatchObject(EXPECTED);
      }
    },
  );

  test('a cut-off tag ends where its indent does', () => {
    expect(recordOf(TAG.replace('/>', 'User: something private'))).toMatchObject(EXPECTED);
  });

  test('prose may follow the closer', () => expect(recordOf(`${TAG} Done.\nMore.`)).toMatchObject(EXPECTED));

  test('prose may precede the name', () => expect(recordOf(`Here: ${TAG}`)).toMatchObject(EXPECTED));

  test("a tag may start on its fence's opening line", () => {
    const [first, second] = readTags(`\`\`\`${ONE_LINE}\n${TAG}`).tags;
    expect(first.record).toMatchObject(EXPECTED);
    expect(second.outer).toEqual({ start: second.start, end: second.end });
  });

  test('a fence need not close', () => expect(recordOf(`\`\`\`xml\n${TAG}`)).toMatchObject(EXPECTED));

  test('inline code alone on its line is read', () => expect(recordOf(`\`${ONE_LINE}\``)).toMatchObject(EXPECTED));

  test('the outer span takes a fence that holds nothing else', () => {
    const outerOf = (text) => text.slice(onlyTag(text).outer.start, onlyTag(text).outer.end);
    expect(outerOf(`A\n${fenced(TAG, 'xml')}\nB`)).toBe(fenced(TAG, 'xml'));
    expect(outerOf(fenced(`code\n${TAG}`))).toBe(TAG);
  });
});

describe('version 1.0 front matter', () => {
  const POST = `${FRONT_MATTER.replace('---', '---\ntitle: Grids')}${HEADLINE}`;

  test('spans the front matter and the body', () => {
    const text = `${FRONT_MATTER}\n${HEADLINE}`;
    expect(onlyTag(text)).toMatchObject({ start: 0, end: text.length, record: EXPECTED });
    expect(recordOf(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(recordOf(text));
  });

  test('keeps values as written', () => {
    const text = `${FRONT_MATTER.replace('---', '---\nprotocol_version: 1.0\ntags:\n  - a\n  - b')}Go`;
    expect(recordOf(text)).toMatchObject({ protocolVersion: '1.0', keywords: ['a', 'b'] });
  });

  test('may hold foreign keys only under .savepoints', () => {
    expect(readTags(POST)).toEqual({ tags: [], skipped: [] });
    expect(recordOf(POST, '.savepoints/a.md').extra).toEqual({ title: 'Grids' });
  });

  test('counts only at the start', () => expect(headlinesOf(`Hello\n${FRONT_MATTER}Go`)).toEqual([]));

  test('ends at the first tag', () => {
    expect(headlinesOf(`${FRONT_MATTER}Go\n\n${TAG}`)).toEqual(['Go', HEADLINE]);
    expect(headlinesOf(`${FRONT_MATTER}\n${fenced(TAG)}`)).toEqual([HEADLINE]);
  });
});
