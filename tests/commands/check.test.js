import { expect, test } from 'vitest';
import { tag } from '../support/archive.js';
import * as bundled from '../support/cli.js';
import { folderWith, sampleFolder } from '../support/files.js';
import { run } from '../support/in-process.js';

const check = (note, ...args) => run(['check', ...args], { cwd: folderWith({ 'content/notes.md': note }) });

const clean = tag('Use one grid.', { context: 'Pages must line up.' });
const miscounted = 'Revision: ford-01\nAccepted timeline: crossed\nCounted incidents: T-1, T-1\nIncident count: 2';
const conflicting = `${clean}\n\n${tag('Use one grid.', { context: 'It is quicker.' })}`;

test.each([
  ['a clean trail', clean, 0, 0],
  ['information', tag('Use one grid.'), 0, 0],
  ['a warning', miscounted, 0, 1],
  ['an error', conflicting, 1, 1],
])('the exit status for %s, without and with --strict', async (_case, note, plain, strict) => {
  expect([(await check(note)).status, (await check(note, '--strict')).status]).toEqual([plain, strict]);
});

test('the sample has no warnings', async () => {
  const { status, stdout } = await bundled.run(['check', sampleFolder, '--strict']);
  expect(stdout).toContain('0 errors, 0 warnings');
  expect(status).toBe(0);
});

test('text gives each finding its rule, place and fix, and each checkpoint its facets', async () => {
  const { stdout } = await check(`A story.\n\n${miscounted}`);
  expect(stdout).toMatch(/warning: count-mismatch\n {2}content\/notes\.md:3: "Incident count" is 2.*\n {2}Fix: /);
  expect(stdout).toContain('stated: accepted timeline, counted incidents\n    absent: location,');
  expect(stdout).toMatch(/Checked 1 savepoint in 1 project: 0 errors, 1 warning and 1 finding for information\.\n$/);
});

test('JSON names what cannot be reconstructed', async () => {
  const { schemaVersion, findings, projects } = JSON.parse(
    (await check(tag('Use one grid.'), '--format', 'json')).stdout,
  );
  expect(schemaVersion).toBe(1);
  expect(findings).toMatchObject([
    { rule: 'no-context-or-excerpt', severity: 'info', path: 'content/notes.md', line: 1 },
  ]);
  expect(projects).toEqual([
    { project: null, selfContained: 0, relyOnExcerpt: 0, cannotBeReconstructed: [findings[0].id] },
  ]);
});

test('without excerpts, the excerpt check is not run', async () => {
  const note = `Two grids never lined up.\n\n${tag('Use one grid.')}`;
  expect((await check(note)).stdout).toContain('1 relies on its excerpt');
  expect((await check(note, '--context', 'none')).stdout).toContain('excerpt check not run, 1 cannot be reconstructed');
});

test('in a chat with no times, the timestamp check is not run', async () => {
  const { stdout } = await check(`**User:**\nMark it.\n\n**Assistant:**\n${clean}`);
  expect(stdout).toContain('Whether a timestamp agrees with its message: not run for 1 savepoint');
});
