import { describe, expect, test } from 'vitest';
import { claudeLog, tag } from '../../support/archive.js';
import { loadFiles } from '../../support/pipeline.js';

const only = async (files, options) => {
  const { trail } = await loadFiles(typeof files === 'string' ? { 'a.md': files } : files, options);
  expect(trail.savepoints).toHaveLength(1);
  return trail.savepoints[0];
};

describe('a tag with no words', () => {
  const short = (direction) => `<savepoint type='insight' timestamp='20250402@10:53am' direction='${direction}' />`;
  const BARE = '<Savepoint category:move function:plan timestamp:2026-01-15T10:00:00Z />';
  const OPEN = (direction) => short(direction).replace(' />', '>');

  test.each([
    [`We tried lists. Each plant gets a card.\n\n${OPEN('lookback')}`, 'Each plant gets a card.'],
    [
      `We tried lists first.\n\n${BARE.replace('/>', 'direction:lookahead />')}\n\nEach plant gets a card. It works.`,
      'Each plant gets a card.',
    ],
    [`We tried lists first.\n${BARE}\n# Move the **photos** first`, 'Move the photos first'],
    [`Each plant gets a card.\n\n${BARE}\n\n## Rent and money`, 'Each plant gets a card.'],
    [
      `- Each plant gets %% not Kim's %% a card\n\nHere is the savepoint:\n\`\`\`\n${BARE}\n\`\`\``,
      'Each plant gets a card',
    ],
    [{ 'a.jsonl': claudeLog(['Each plant gets a card. Mark that.', BARE]) }, 'Each plant gets a card.'],
  ])('takes the words beside it, and keeps its id: %j', async (files, headline) => {
    const savepoint = await only(files);
    const { id } = await only(savepoint.function === 'insight' ? OPEN('lookback') : BARE);
    expect(savepoint).toMatchObject({ id, headline, headlineIsInferred: true });
    expect(JSON.stringify(await only(files, { context: 'none' }))).not.toContain(headline);
  });

  test.each([
    `---\ntitle: The rent is overdue\n---\n${BARE}`,
    `The rent is overdue.\n\n## Plants\n\n${BARE}`,
    `<!-- The rent is overdue. -->\n${BARE}`,
    `${tag('Pay.', { publish: 'false' })}\n\nThe rent is overdue.\n\n${BARE}`,
    { 'a.jsonl': claudeLog([tag('Pay.', { publish: 'false' }), 'The rent is overdue.', BARE]) },
  ])('takes none that would not be in its excerpt: %j', async (files) => {
    expect(await only(files)).toMatchObject({ headline: 'plan · move', headlineIsInferred: false });
  });
});

test.each([
  [
    '<savepoint>"A bench comes before a shelf." #shed #wood</savepoint>',
    { headline: 'A bench comes before a shelf.', keywords: ['shed', 'wood'] },
  ],
  ['So: <savepoint>A bench comes first.</savepoint>', { headline: 'A bench comes first.', keywords: [] }],
  [
    '<savepoint> type: shift importance: low influence: Shaker chairs\n\nKeep it plain. </savepoint>',
    { function: 'shift', importance: 'low', influence: 'Shaker chairs' },
  ],
])('reads %j', async (text, fields) => {
  expect(await only(text)).toMatchObject(fields);
});

test.each([
  'Begin with <savepoint> and always end with </savepoint>.',
  'Write `<savepoint>A bench comes first.</savepoint>` there.',
])('%j is a mention', async (text) => expect((await loadFiles({ 'a.md': text })).trail.savepoints).toEqual([]));

test.each([
  ['**Floor plan, final**', 'Floor plan, final'],
  ['*Floor plan* and **one** grid', 'Floor plan and one grid'],
  ['Graft ==low== onto [[Stocks|dwarf stock]]', 'Graft low onto dwarf stock'],
  ['Keep __init__, 2**3**4, src/**/*.ts and `**a**`', 'Keep __init__, 2**3**4, src/**/*.ts and `**a**`'],
])('the headline %j reads %j', async (written, headline) => {
  expect(await only(tag(written))).toMatchObject({ headline, formerIds: [] });
});

test('a bold headline keeps the id that the first release gave it', async () => {
  expect((await only(tag('**Floor plan, final**'))).id).toBe('2026-03-14-04b634f7f6');
});
