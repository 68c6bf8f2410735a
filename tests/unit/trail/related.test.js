import { expect, test } from 'vitest';
import { relatedTo } from '../../../src/trail/similarity/related.js';
import { trailOf } from '../../support/trail.js';

function relatedToFirst(list) {
  const trail = trailOf(list);
  return relatedTo(trail.savepoints[0], trail).map(({ savepoint, reason }) => `${savepoint.id} ${reason}`);
}

test('related savepoints come best first, with reasons, from any project', () => {
  expect(
    relatedToFirst([
      { headline: 'Mirror the photo backups with rsync.' },
      { headline: 'Print the photos.' },
      { headline: 'Guests get their own network.' },
      { headline: 'Check the backups.', context: 'The rsync log is enough.', project: 'studio' },
    ]),
  ).toEqual(['s4 shares backups and rsync', 's2 shares photo']);
});

test('there are at most five', () => {
  expect(relatedToFirst(Array.from({ length: 9 }, (_, day) => ({ headline: `Water the ferns ${day}` })))).toHaveLength(
    5,
  );
});

test.each([
  ['everyday words', 'Use a new tool.', 'Use new ink.'],
  [
    'one word among many',
    'Paint the shed door, oil its hinges, sweep the gravel path.',
    'Order flour, yeast, salt, linen, baskets and oil.',
  ],
])('sharing only %s is too weak', (_case, ...headlines) => {
  expect(relatedToFirst(headlines.map((headline) => ({ headline })))).toEqual([]);
});

test('decision records are not related by the words of their template', () => {
  const record = (headline, text) => ({
    headline,
    context: `Chosen option: ${text}`,
    body: `* Deciders: Kim\n\n## Status\n\nProposed\n\n## Context and Problem Statement\n\n${text}\n\nConsequences\n---\n`,
    sources: [{ format: 'adr' }],
  });
  expect(
    relatedToFirst([record('Roof', 'Tin sheets.'), record('Door', 'Oak.'), record('Wall', 'Tin sheets.')]),
  ).toEqual(['s3 shares tin and sheets']);
});
