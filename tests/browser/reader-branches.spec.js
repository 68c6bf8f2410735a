// Each format's idea of a branch, followed from the log to the page.
import { claudeLog, tag } from '../support/archive.js';
import { button, expectHead, shownMessages } from '../support/reader.js';
import { expect, hostSite, readAt, savepointsOf, test } from './fixtures.js';

const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const time = (second) => `2026-03-14T09:00:0${second}Z`;

function chatgpt(current, nodes) {
  const mapping = nodes.map(([id, parent, role, text], index) => [
    id,
    {
      id,
      parent,
      message: {
        id,
        author: { role },
        create_time: 1773478800 + index,
        content: { content_type: 'text', parts: [text] },
      },
    },
  ]);
  return [{ id: 'export', current_node: current, mapping: Object.fromEntries(mapping) }];
}

const toolCall = (id) => ({ role: 'assistant', content: [{ type: 'tool_use', id, name: 'Read', input: {} }] });
const toolResult = (id, parent) => ({
  role: 'user',
  parent,
  content: [{ type: 'tool_result', tool_use_id: id, content: '' }],
});
const BEFORE_FORK = ['Which soil?', 'Loam.', 'And for pots?', tag('Buy compost.')];

const LOGS = {
  'content/conversations.json': chatgpt('second', [
    ['first', null, 'user', 'Name my cat.'],
    ['cat', 'first', 'assistant', tag('Call the cat Biscuit.')],
    ['edited', null, 'user', 'Name my dog.'],
    ['second', 'edited', 'assistant', tag('Call the dog Pepper.')],
    ['third', 'edited', 'assistant', 'Or Salt.'],
  ]),
  'content/tools.jsonl': claudeLog(
    [
      'Read both files.',
      toolCall('one'),
      toolCall('two'),
      toolResult('one', 1),
      toolResult('two', 2),
      { role: 'assistant', parent: 3, text: tag('Merge the files.') },
      { role: 'user', parent: 99, text: 'Its parent is missing.' },
      { role: 'assistant', text: 'Still one branch.' },
    ],
    { session: 'tools' },
  ),
  'content/soil.jsonl': claudeLog(BEFORE_FORK, { session: 'soil' }),
  'content/soil-continued.jsonl': claudeLog([...BEFORE_FORK, 'How much?', 'Two bags.'], { session: 'soil' })
    .split('\n')
    .slice(4)
    .join('\n'),
  'content/session-rewound.jsonl': jsonLines([
    { sessionId: 'rewound', projectHash: 'hash', startTime: time(0) },
    { id: 'g1', type: 'user', timestamp: time(1), content: 'Plan the shed.' },
    { id: 'g2', type: 'gemini', timestamp: time(2), content: tag('Build it of wood.') },
    { id: 'g3', type: 'user', timestamp: time(3), content: 'And the roof?' },
    { id: 'g4', type: 'gemini', timestamp: time(4), content: tag('Thatch the roof.') },
    { $rewindTo: 'g3' },
  ]),
};

let site;
test.beforeAll(async () => {
  site = await hostSite(LOGS, ['--context', 'full']);
});
test.afterAll(() => site.close());

test('only a savepoint on a branch that was left is abandoned', async () => {
  const savepoints = await savepointsOf(site);
  const abandoned = savepoints.filter(({ status }) => status === 'abandoned').map(({ headline }) => headline);
  expect(savepoints).toHaveLength(6);
  expect(abandoned.sort()).toEqual(['Call the cat Biscuit.', 'Thatch the roof.']);
});

test('an edited first prompt is a fork, and leads to the kept take below it, not the newest', async ({ page }) => {
  await readAt(page, site, 'Call the cat Biscuit.');
  await button(page, 'Next take').click();
  await expect(shownMessages(page)).toHaveText([/my dog/, /Pepper/]);
});

test('parallel tool calls and a missing parent make no fork', async ({ page }) => {
  await readAt(page, site, 'Merge the files.');
  await expect(shownMessages(page)).toHaveText([/both files/, /Merge/, /parent is missing/, /one branch/]);
  await expect(page.locator('.takes')).toHaveCount(0);
});

test('a conversation goes on in a file that holds no tag', async ({ page }) => {
  await readAt(page, site, 'Buy compost.');
  await expect(shownMessages(page).last()).toHaveText('Two bags.');
});

test('turns that were rewound and not replaced lie beyond the kept end, marked', async ({ page }) => {
  await readAt(page, site, 'Thatch the roof.');
  await expect(page.getByText('From here on, a branch that the conversation left')).toBeVisible();
  await button(page, 'Go to the kept branch').click();
  await expectHead(page, 'Build it of wood.');
});
