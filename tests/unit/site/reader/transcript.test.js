import { expect, test } from 'vitest';
import { rowMarkdown, titleMarkdown } from '../../../../src/site/reader/transcript.js';
import { readTags } from '../../../../src/tags/read-tags.js';
import { tag } from '../../../support/archive.js';

const blank = { kind: 'savepoint', function: 'declaration', context: null, body: null, lines: [] };
const savepoints = [
  { ...blank, id: 'plain', headline: 'Use *restic*.', context: 'It keeps history.' },
  { ...blank, id: 'quoting', headline: 'Write <Savepoint # Hi />', body: tag('Inside a body') },
  {
    ...blank,
    id: 'story',
    headline: 'r3',
    body: 'Revision: r3',
    lines: [{ label: 'Accepted timeline', value: 'Dawn' }],
  },
];
const byId = new Map(savepoints.map((savepoint) => [savepoint.id, savepoint]));
const copy = (...parts) => rowMarkdown({ kind: 'message', message: { role: 'assistant', parts } }, byId);

test('a message keeps its own Markdown, and marks savepoints and cuts', () => {
  expect(copy({ text: '1. **One**\n   - two\n\n' }, { savepoint: 'plain' }, { text: '\n' }, { gap: true })).toBe(
    [
      '## Assistant',
      '1. **One**\n   - two',
      '> **Savepoint plain (declaration):** Use \\*restic\\*.\n>\n> Context: It keeps history.',
      '*[Text left out]*',
    ].join('\n\n'),
  );
});

test.each([
  [[{ text: '```js\nlet a' }, { gap: true }], '```js\nlet a\n```\n\n*[Text left out]*'],
  [[{ gap: true }, { text: 'a = 1\n```\nDone.' }], '*[Text left out]*\n\n```\na = 1\n```\nDone.'],
  [
    [{ gap: true, fence: '~~~' }, { text: 'a\n~~~\nOr:\n~~~\nb\n~~~' }],
    '*[Text left out]*\n\n~~~\na\n~~~\nOr:\n~~~\nb\n~~~',
  ],
  [[{ text: '> ```\n> a' }, { gap: true }], '> ```\n> a\n\n*[Text left out]*'],
  [[{ text: '````md\n```\n````\nDone.' }], '````md\n```\n````\nDone.'],
  [[{ text: '~~~\na' }, { savepoint: 'lost' }, { text: 'b\n~~~' }], '~~~\na\n~~~\n\n> lost\n\n~~~\nb\n~~~'],
])('code block %# is closed where it was cut', (parts, expected) => {
  expect(copy(...parts)).toBe(`## Assistant\n\n${expected}`);
});

test.each([
  tag('An example'),
  tag('An escaped one').replace('<', '\\<'),
  tag('An entity').replace('<', '&lt;'),
  'Revision: r1\nAccepted timeline: They left at dawn.',
])('a copy holds no savepoint when it is read as a source (%#)', (text) => {
  expect(readTags(text).tags).toHaveLength(1);
  const copied = copy({ text }, ...savepoints.map(({ id }) => ({ savepoint: id })));
  expect(readTags(`${titleMarkdown(text)}\n\n${copied}`)).toEqual({ tags: [], skipped: [] });
});

test('a copy leaves an ordinary sentence alone', () => {
  const text = 'We accepted timeline changes. The accepted timeline: two weeks.';
  expect(copy({ text })).toBe(`## Assistant\n\n${text}`);
});
