import { expect, test } from 'vitest';
import { tag } from '../../support/archive.js';
import { everythingIn, loadFiles, rulesOf } from '../../support/pipeline.js';

const older = (fields) => tag('Mirror with rsync.', { timestamp: '2026-01-01T10:00:00Z', id: 'mirror', ...fields });
const newer = (fields) => tag('Take snapshots.', { timestamp: '2026-02-01T10:00:00Z', ...fields });
const loadTags = (tags, options) => loadFiles({ 'a.md': tags.join('\n\n# Next\n\n') }, options);
const messagesOf = ({ archive }) => archive.findings.map(({ rule, message }) => `${rule}: ${message}`);
const OLDER_ID = (await loadTags([older()])).trail.savepoints[0].id;

test.each(['mirror', OLDER_ID, '2026-01-01T11:00+01:00', '"mirror with rsync"'])(
  'supersedes:%s finds its target',
  async (supersedes) => {
    const loaded = await loadTags([older(), newer({ supersedes })]);
    const [replaced, successor] = loaded.trail.savepoints;
    expect(replaced.status).toBe('superseded');
    expect(successor.links).toMatchObject([{ to: OLDER_ID, type: 'revises', basis: 'stated' }]);
    expect(rulesOf(loaded)).toEqual([]);
  },
);

test('one field may name several', async () => {
  const other = tag('Copy by hand.', { timestamp: '2026-01-02', id: 'by-hand' });
  const { trail } = await loadTags([older(), other, newer({ supersedes: 'mirror, by-hand' })]);
  expect(trail.savepoints.map(({ status }) => status)).toEqual(['superseded', 'superseded', 'standing']);
});

test('an influence is a link only when it names a savepoint', async () => {
  const linked = await loadTags([older(), newer({ influence: 'mirror' })]);
  expect(linked.trail.savepoints[1].links).toMatchObject([{ to: OLDER_ID, type: 'builds-on' }]);
  expect(rulesOf(await loadTags([older(), newer({ influence: 'a book on backups' })]))).toEqual([]);
});

test.each([
  ['names no savepoint', [newer({ supersedes: 'nothing' })]],
  [
    'fits 2 savepoints',
    [older(), older({ id: null, timestamp: '2026-01-05' }), newer({ supersedes: 'Mirror with rsync.' })],
  ],
  ['points forward in time', [older({ supersedes: 'later' }), newer({ id: 'later' })]],
  ['leads in a circle', [older({ supersedes: 'mirror' })]],
  [
    'leads in a circle',
    [older({ supersedes: 'twin' }), newer({ id: 'twin', supersedes: 'mirror', timestamp: '2026-01-01T10:00:00Z' })],
  ],
])('a reference that %s is a finding and no link', async (problem, tags) => {
  const loaded = await loadTags(tags);
  expect(messagesOf(loaded)[0]).toContain(`broken-reference: Its supersedes: field ${problem}`);
  expect(loaded.trail.savepoints.flatMap(({ links }) => links)).toEqual([]);
});

test('one name on two savepoints is an error at both', async () => {
  expect(rulesOf(await loadTags([older(), newer({ id: 'Mirror' })]))).toEqual(['duplicate-name', 'duplicate-name']);
});

test('the configuration states a link, rejects an inferred one, and reports its own mistakes', async () => {
  const tags = [
    older({ keywords: 'backups', project: 'p' }),
    newer({ id: 'snap', function: 'revision', keywords: 'backups', project: 'p', context: 'No rsync mirror.' }),
  ];
  const statusWith = async (links) => (await loadTags(tags, { links })).trail.savepoints[0].status;
  expect(await statusWith([])).toBe('possibly-revised');
  expect(await statusWith([{ from: 'snap', to: 'mirror', type: 'revises' }])).toBe('superseded');
  expect(await statusWith([{ from: 'snap', to: 'mirror', type: 'none' }])).toBe('standing');
  expect(messagesOf(await loadTags(tags, { links: [{ from: 'typo', to: 'mirror', type: 'revises' }] }))).toEqual([
    'broken-reference: In the configuration, links[0].from names no savepoint.',
  ]);
});

test('a withheld target leaves a link to nothing, no text and no finding', async () => {
  const loaded = await loadTags([
    older({ publish: 'false' }),
    newer({ supersedes: 'Mirror with rsync.', influence: 'mirror' }),
  ]);
  expect(loaded.trail.savepoints[0].links.map(({ to }) => to)).toEqual([null, null]);
  expect(everythingIn(loaded)).not.toMatch(new RegExp(`mirror|${OLDER_ID}`, 'i'));
  expect(rulesOf(loaded)).toEqual([]);
});

test('a withheld savepoint still supersedes', async () => {
  const { trail } = await loadTags([older(), newer({ supersedes: 'mirror', publish: 'false' })]);
  expect(trail.savepoints).toMatchObject([{ status: 'superseded', backlinks: [{ from: null }] }]);
});
