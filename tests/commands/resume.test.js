import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { folderWith, sampleFolder } from '../support/files.js';
import { run, succeed } from '../support/in-process.js';

const inLab = (headline, month, fields) =>
  tag(headline, { project: 'Home Lab', timestamp: `2026-${month}-10T09:00:00Z`, ...fields });

const files = {
  'content/notes.md': [
    inLab('Mirror with rsync.', '01', { id: 'mirror', context: 'It is simple.' }),
    tag('Sow the beans.', { timestamp: '2026-02-10T09:00:00Z', id: 'beans' }),
    inLab('Snapshot with restic.', '03', { function: 'revision', supersedes: 'mirror' }),
    inLab('Write <Savepoint category:x function:y # Like this. /> in notes.', '04'),
    inLab('The safe is behind the boiler.', '05', { publish: 'false' }),
  ].join('\n\n'),
  'savepoint-trail.config.json': { projects: { aliases: { lab: 'Home Lab' } } },
};
const resume = (...args) => run(['resume', ...args], { cwd: folderWith(files) });

test('prints what stands and what was replaced, and nothing that is withheld', async () => {
  const { status, stdout } = await resume('home lab');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^# Resume brief: Home Lab\n/);
  expect(stdout).toMatch(/## Replaced\n\n- `\S+` Mirror with rsync\.\n {2}- Replaced by `\S+` Snapshot with restic\./);
  expect(stdout).not.toContain('boiler');
});

test('finds a project by an alias, and Unfiled by its label', async () => {
  expect((await resume('lab')).stdout).toContain('Snapshot with restic.');
  expect((await resume('unfiled')).stdout).toContain('Sow the beans.');
});

test.each(['2026-01-10', '2026-02', '2026-03-10T10:00+02:00', 'mirror', 'beans'])(
  'as of %s it knows nothing later',
  async (asOf) => {
    const { stdout } = await resume('lab', '--as-of', asOf);
    expect(stdout).toMatch(/## Decisions that stand\n\n- `\S+` Mirror with rsync\./);
    expect(stdout).not.toMatch(/restic|Replaced/);
  },
);

test('--as-of takes a part of an id, as other commands do', async () => {
  const [, id] = /`(\S+)` Mirror with rsync/.exec((await resume('lab')).stdout);
  expect((await resume('lab', '--as-of', id.slice(-8))).stdout).toContain(`Current to \`${id}\``);
});

test('a short brief fits, and the command that it names gives the whole', async () => {
  const { stdout } = await resume('lab', '--max-chars', '620');
  expect(stdout.length).toBeLessThanOrEqual(620);
  const [, slug] = /`savepoint-trail resume (\S+)`/.exec(stdout);
  expect((await resume(slug)).stdout).toBe((await resume('lab')).stdout);
});

test.each([
  [['home lap'], 1, 'No project is named "home lap". Did you mean "Home Lab"?'],
  [['lab', '--exclude-project', 'lab'], 1, 'No project is named "lab".'],
  [['lab', '--max-chars', '50'], 1, 'Use --max-chars'],
  [['lab', '--max-chars', 'few'], 2, 'Give a whole number.'],
  [['lab', '--as-of', '2026-02-30'], 2, '--as-of "2026-02-30" is neither a date nor a savepoint'],
])('%j fails with a fix', async (args, status, message) => {
  expect(await resume(...args)).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
});

test('briefs pasted into a chat create no savepoint and no checkpoint', async () => {
  const briefs = [(await resume('lab')).stdout, (await succeed(['resume', 'salt-road', sampleFolder])).stdout];
  expect(briefs[1]).toContain('Accepted timeline');
  const cwd = folderWith({ 'content/chat.jsonl': claudeLog(briefs) });
  const { stdout } = await succeed(['list', '--format', 'json'], { cwd });
  expect(JSON.parse(stdout).savepoints).toEqual([]);
});

test("with no project it takes the working folder's, also from further down and before a path", async () => {
  const notes = [tag('Sow in May.', { project: 'Orchard' }), tag('Use tabs.', { project: 'editor' })];
  const folder = folderWith({ 'notes/a.md': notes.join('\n'), 'orchard/beds/plan.txt': '' });
  const { stdout } = await succeed(['resume', join(folder, 'notes')], { cwd: join(folder, 'orchard/beds') });
  expect(stdout).toContain('# Resume brief: Orchard');
  expect(await run(['resume', 'notes'], { cwd: folder })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Name one before any path: editor, Orchard'),
  });
});
