import { expect, test } from 'vitest';
import { CHECKPOINT, fenced, headlinesOf, onlyTag, prefixed, recordOf, rulesOf, tagWith } from './tags.js';

const LINES = [
  { label: 'Accepted timeline', value: 'the ferry left at 6:15.' },
  { label: 'Location', value: 'the north pier.' },
];

test.each([
  CHECKPOINT,
  fenced(CHECKPOINT),
  prefixed('> ', CHECKPOINT),
  prefixed('- ', CHECKPOINT),
  prefixed('• ', CHECKPOINT),
  CHECKPOINT.replace(/^([\w ]+):/gm, '**$1:**'),
  CHECKPOINT.replace(/^([\w ]+):/gm, '* **$1**:'),
  CHECKPOINT.replaceAll('\n', '\n\n'),
  CHECKPOINT.replaceAll('\n', '  \r\n'),
  CHECKPOINT.replace('left at', 'left\nat'),
  `${CHECKPOINT}\nShall we go on?`,
])('reads %j', (text) => {
  const record = recordOf(`Saved.\n\n${text}\n\nThe story goes on.`);
  expect(record).toMatchObject({ kind: 'checkpoint', headline: 'harbour-03', lines: LINES });
});

test('spans its lines and no more', () => {
  expect(onlyTag(`A\n${CHECKPOINT}\n\nNote: unrelated.`)).toMatchObject({ start: 2, end: 2 + CHECKPOINT.length });
});

test('takes its project and time from lines that it also keeps', () => {
  const record = recordOf(`${CHECKPOINT}\nProject: ferry\nTimestamp: 2025-04-02T09:00Z`);
  expect(record).toMatchObject({ project: 'ferry', timestamp: '2025-04-02T09:00:00Z' });
  expect(record.lines).toHaveLength(4);
});

test('joins a list under a label', () => {
  expect(recordOf(`${CHECKPOINT}\nObjects:\n- a key\n- a map`).lines.at(-1).value).toBe('a key; a map');
});

test('ends at the next one', () => {
  expect(headlinesOf(`${CHECKPOINT}\n${CHECKPOINT.replace('03', '04')}`)).toEqual(['harbour-03', 'harbour-04']);
});

test('needs an accepted timeline in the same block', () => {
  expect(headlinesOf('Revision: 12\nAuthor: me\n\nAccepted timeline: none')).toEqual([]);
});

test('is only text inside a tag', () => expect(headlinesOf(tagWith('# Go', '', CHECKPOINT))).toEqual(['Go']));

test.each([
  [CHECKPOINT.replace('harbour-03', '[name]'), 'tag-template'],
  ['Revision:\nAccepted timeline:', 'tag-template'],
  [fenced(CHECKPOINT, 'example'), 'tag-example'],
  [`${CHECKPOINT}\nNotes: ${'x'.repeat(70_000)}`, 'tag-too-large'],
])('passes over block %#', (text, rule) => {
  expect(headlinesOf(text)).toEqual([]);
  expect(rulesOf(text)).toEqual([rule]);
});
