import { expect, test } from 'vitest';
import { momentsIn } from '../../../src/core/suggest/rules/moments.js';
import { tag } from '../../support/archive.js';

/** The messages alternate, the person's first. */
function headlinesIn(...texts) {
  const messages = texts.map((text, index) => ({
    text,
    role: index % 2 ? 'assistant' : 'user',
    kept: true,
    origin: { path: 'chat.jsonl' },
  }));
  return momentsIn({ messages }).map(({ headline }) => headline);
}

test.each([
  ["OK, let's go with SQLite. Can you write the schema?", "Let's go with SQLite."],
  ['Thanks. I’ve decided to close on Mondays.', 'I’ve decided to close on Mondays.'],
  ['we are sticking with v2.1 of the grid, e.g. for tables', 'We are sticking with v2.1 of the grid, e.g. for tables'],
  ['Decision: prices are stored in cents.', 'Decision: prices are stored in cents.'],
  ['From now on, every invoice gets a number.', 'From now on, every invoice gets a number.'],
  ['Drop a savepoint: the shed is a workshop first.', 'The shed is a workshop first.'],
  ['pkg/spi should never import a provider at all.', 'pkg/spi should never import a provider at all.'],
  ['Drop a savepoint: index.html stays by hand.', 'Index.html stays by hand.'],
  ['The narrator never lies. Savepoint this.', 'The narrator never lies.'],
])('%j is a moment', (text, headline) => {
  expect(headlinesIn(text, 'Noted.')).toEqual([headline]);
});

test.each([
  'Should we go with SQLite?',
  "Let's go with SQLite, if it is fast enough.",
  "Let's go with option 2.",
  "Let's use the above to write a post.",
  "Let's use title 5.",
  'The decision is made by the server.',
  'Proofread this. We will use a survey.',
  'From now on, you are a pirate.',
  "She said: let's go with plan Z.",
  "> Let's go with SQLite.",
  "```\nLet's go with SQLite.\n```",
  "<!--\nLet's go with SQLite.\n-->",
  `${'A pasted story. '.repeat(100)}I decided to leave home.`,
  'Create a savepoint before the transaction ends.',
])('%j is none', (text) => {
  expect(headlinesIn(text, 'Noted.')).toEqual([]);
});

test('a bare request takes its subject from the prompt before it', () => {
  expect(headlinesIn('Backups belong outside the house.', 'Yes.', 'Savepoint please', 'Done.')).toEqual([
    'Backups belong outside the house.',
  ]);
});

test("a moment that got a tag is none, and nor are the assistant's words", () => {
  expect(headlinesIn("Let's go with SQLite.", tag('Use SQLite.'), 'Next.', "Let's go with Redis.")).toEqual([]);
});

const OPTIONS =
  'Two options:\n\n1. **Keep orders in SQLite.** One file is easy to copy.\n2. **Run a Postgres server**\n\nWhich do you prefer?';

test.each([
  [OPTIONS, '1.', 'Keep orders in SQLite.'],
  [OPTIONS, "OK, let's go with option 2", 'Run a Postgres server'],
  [OPTIONS, 'the second one please', 'Run a Postgres server'],
  ['### Option A: Cache pages\n\nFast.\n\n### Option B: Cache queries\n\nFresh.', 'B', 'Cache queries'],
  ['A) Log to a file\nB) Log to the screen\n\nOption A seems best. Which?', 'A.', 'Log to a file'],
  [
    '**First question:** When is it sent?\n\n| Option | Why |\n| - | - |\n| **A. Nightly** | Cheap. |\n| **B. At once** | Fresh. |',
    'B',
    'When is it sent? At once',
  ],
  ['That is slow. Want me to add an index on the email column?', 'yes please', 'Add an index on the email column.'],
  ['I recommend storing prices in cents. Shall I do that?', 'Sounds good.', 'Storing prices in cents.'],
  ['# Plan: Move uploads to S3\n\nThe disk is full.\n\n1. Copy.', 'Go ahead', 'Move uploads to S3'],
  [
    'Should expired tokens be deleted or archived?',
    'Archived.',
    'Should expired tokens be deleted or archived? Archived.',
  ],
  [
    '1. Should guests be able to check out?\n2. What is your Node version?',
    '1. no\n2. 20',
    'Should guests be able to check out? No',
  ],
  [
    'Done.',
    'Implement the following plan:\n\n# Plan: Split the watcher\n\n## Context\n\nIt is long.',
    'Split the watcher',
  ],
  ['Done.', 'Dates should always be stored in UTC.', 'Dates should always be stored in UTC.'],
])('after %j, %j is a moment', (proposal, reply, headline) => {
  expect(headlinesIn('Hello.', proposal, reply, 'Done.')).toEqual([headline]);
});

test.each([
  [OPTIONS, '3'],
  [OPTIONS, 'yes'],
  [OPTIONS, '1 or 2, which is faster?'],
  ['I did this:\n\n1. Added a table\n2. Added a test', '2'],
  ['Want me to run the tests?', 'yes'],
  ['Want me to add an index, or rewrite the query?', 'yes'],
  ['Want me to add an index on the email column?', 'No.'],
  ['<private>Want me to add an index on the email column?</private> Fine.', 'yes'],
  ['Done.', 'The button should be blue but it is still showing red.'],
])('after %j, %j is none', (proposal, reply) => {
  expect(headlinesIn('Hello.', proposal, reply, 'Done.')).toEqual([]);
});
