import { expect, test } from 'vitest';
import { FILES, HEADLINES } from '../fixtures/search/archive.js';
import { tag } from '../support/archive.js';
import { folderWith } from '../support/files.js';
import { run, succeed } from '../support/in-process.js';

const cwd = folderWith({ ...FILES, 'content/named.md': tag('Call it the ledger.', { id: 'ledger-name' }) });
const show = (...args) => succeed(['show', ...args], { cwd });
const shown = async (...args) => JSON.parse((await show(...args, '--format', 'json')).stdout).savepoints[0];
const depthsOf = ({ excerpt }) => excerpt.messages.map(({ depth }) => depth);

test('takes any part of an id that only one savepoint has, or a name', async () => {
  const { id, headline } = await shown('2026-02-01');
  expect(headline).toBe(HEADLINES.old);
  expect((await shown(id.slice(13, 20).toUpperCase())).id).toBe(id);
  expect((await shown('ledger-name')).headline).toBe('Call it the ledger.');
});

test('lists the candidates for an ambiguous part, and explains an unknown one', async () => {
  const ambiguous = await run(['show', '2026-02'], { cwd });
  expect(ambiguous).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('fits 2 savepoints') });
  expect(ambiguous.stderr).toContain(HEADLINES.new);
  expect(await run(['show', '1999-'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No savepoint'),
  });
});

test('gives the status and the links', async () => {
  const { stdout } = await show('2026-02-01');
  expect(stdout).toMatch(/Status: +Superseded by 2026-02-20-\w+: Back up snapshots instead\./);
  expect(stdout).toMatch(/Links:\n {2}Superseded by .* \(stated: /);
});

test('gives the masked excerpt, and counts what is left out', async () => {
  const { stdout } = await show('2026-05-01');
  expect(stdout).toContain('[4 earlier messages left out]');
  expect(stdout).toContain('The nitrogen is nearly gone.');
  expect(stdout).toContain('[2 later messages left out]');
  expect(stdout).not.toMatch(/quince|grower@/);
});

test('--before and --after reach along its own branch', async () => {
  expect((await show('2026-05-01', '--before', '100')).stdout).toContain('It began with a quince.');
  expect(depthsOf(await shown('2026-05-01', '--before', '1'))).toEqual([8, 9, 10]);
  expect(depthsOf(await shown('2026-05-01', '--before', '0', '--after', '9'))).toEqual([9, 10, 11, 12]);
  expect((await show('2026-05-02', '--after', '9')).stdout).not.toContain('Goodbye');
});

test('--before shows nothing that is withheld', async () => {
  const { id } = await shown('2026-05-01');
  const hiding = folderWith({ ...FILES, 'savepoint-trail.config.json': { hide: [id] } });
  const { stdout } = await succeed(['show', '2026-05-02', '--before', '100'], { cwd: hiding });
  expect(stdout).toContain(HEADLINES.abandoned);
  expect(stdout).not.toMatch(/nitrogen|clover/);
  expect((await shown('2026-05-01', '--before', '9', '--context', 'none')).excerpt).toBeNull();
});

test('gives related savepoints, each with its reason', async () => {
  const { id } = await shown('2026-03-07');
  expect((await shown('2026-03-04')).related).toEqual([{ id, reason: 'shares snake' }]);
  expect((await show('2026-03-04')).stdout).toContain(`Related:\n  ${id}: ${HEADLINES.later} (shares snake)`);
});
