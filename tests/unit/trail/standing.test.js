import { expect, test } from 'vitest';
import { whereItStands } from '../../../src/trail/history/standing.js';
import { checkpoint, projectOf, states } from '../../support/trail.js';

const ids = (savepoints) => savepoints.map(({ id }) => id);

const project = projectOf([
  { headline: 'Mirror with rsync.', context: 'Simple.' },
  { headline: 'One reverse proxy.' },
  { headline: 'The rsync mirror failed.', function: 'drift', context: 'Disk full.' },
  { headline: 'Snapshots.', function: 'revision', context: 'They keep history.', ...states('revises', 's1') },
  { headline: 'Two proxies.', function: 'revision', context: 'One is public.', confidence: 'Tentative' },
  { headline: 'Ports are open.', function: 'drift', context: 'Three of them.' },
  { headline: 'First restore.', function: 'milestone', context: 'It worked.' },
  { headline: 'Sell it all.', abandoned: true },
]);

test('each kept savepoint is in one list', () => {
  const standing = whereItStands(project);
  expect(standing.currentTo.id).toBe('s7');
  expect(ids(standing.decisions)).toEqual(['s4']);
  expect(ids(standing.provisional)).toEqual(['s5']);
  expect(ids(standing.openDrift)).toEqual(['s6']);
  expect(ids(standing.possiblyRevised)).toEqual(['s2']);
  expect(ids(standing.replaced)).toEqual(['s1']);
  expect(ids(standing.alsoRecorded)).toEqual(['s7', 's3']);
  expect(ids(standing.unknown.withoutContext)).toEqual(['s2']);
});

test.each(['s3', '2026-01-03', '2026-01-03T12:00:00Z'])('as of %s, later revisions and answers are unknown', (asOf) => {
  const standing = whereItStands(project, asOf);
  expect(ids(standing.decisions)).toEqual(['s2', 's1']);
  expect(ids(standing.openDrift)).toEqual(['s3']);
  expect([...standing.byId.keys()]).toEqual(['s1', 's2', 's3']);
});

test('a successor in another project counts from its own date', () => {
  const crossed = projectOf([{}, { project: 'studio', ...states('revises', 's1') }]);
  expect(ids(whereItStands(crossed).replaced)).toEqual(['s1']);
  expect(ids(whereItStands(crossed).decisions)).toEqual([]);
  expect(ids(whereItStands(crossed, '2026-01-01').decisions)).toEqual(['s1']);
});

test('an unpublished successor is unknown as of what it replaced', () => {
  const replaced = projectOf([{ replacedByUnpublished: true }]);
  expect(ids(whereItStands(replaced).replaced)).toEqual(['s1']);
  expect(ids(whereItStands(replaced, 's1').decisions)).toEqual(['s1']);
});

test('an undated savepoint from elsewhere is never the newest, and has no place before a date', () => {
  const mixed = projectOf([{}, { timestamp: null, sequence: { source: 'other notes', ordinal: 0 } }]);
  expect(whereItStands(mixed).currentTo.id).toBe('s1');
  expect(ids(whereItStands(mixed).unknown.undated)).toEqual(['s2']);
  expect(whereItStands(mixed, '2030').unknown.unplaced).toBe(1);
});

test('the latest kept checkpoint leads', () => {
  const story = projectOf([checkpoint('a', {}), checkpoint('b', {}), { ...checkpoint('c', {}), abandoned: true }]);
  expect(whereItStands(story).checkpoint.id).toBe('s2');
  expect(ids(whereItStands(story).alsoRecorded)).toEqual(['s1']);
});

test('an as-of that is neither date nor id is refused', () => {
  expect(() => whereItStands(project, 'soon')).toThrow('"soon" is neither a date nor a savepoint of this project.');
});
