import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { resolveSettings } from '../../../src/config/settings.js';
import { readSnapshot } from '../../../src/core/snapshot.js';
import { openArchive } from '../../../src/index.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { settle, tag } from '../../support/sources.js';

const open = (folder, records, more) => openArchive({ sources: [folder], records, cache: false, ...more });
const recordsIn = (files) => open(folderWith(files), ['adr']);

function nygard(title, status, { date = '2024-03-01', decision = `We will do this: ${title}.` } = {}) {
  return `# ${title}\n\n${date && `Date: ${date}`}\n\n## Status\n\n${status}\n\n## Context\n\nThe roof leaks.\n\n## Decision\n\n${decision}\n\n## Consequences\n\nIt is loud.\n`;
}

/** Each as its headline and status, then its stated links. */
function trailOf({ savepoints }) {
  const headlineOf = (id) => savepoints.find((savepoint) => savepoint.id === id).headline;
  return savepoints.map(({ headline, status, links }) =>
    [
      `${headline}: ${status}`,
      ...links.filter(({ basis }) => basis === 'stated').map(({ type, to }) => `${type} ${headlineOf(to)}`),
    ].join(', '),
  );
}

function repository(files = {}) {
  const folder = join(folderWith(), 'atlas');
  writeFiles(folder, { 'README.md': '', ...files });
  const git = (words, date) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.org', '-c', 'commit.gpgsign=false', ...words],
      { cwd: folder, env: { ...process.env, GIT_AUTHOR_DATE: date }, stdio: 'pipe' },
    );
  git(['init']);
  const commit = (message, date = '2025-05-06T07:08:09Z') => {
    git(['add', '.']);
    git(['commit', '--allow-empty', '-m', message], date);
  };
  return { folder, git, commit };
}

describe('a decision record', () => {
  const MADR =
    '## Context and Problem Statement\n\nThe roof leaks.\n\n## Decision Outcome\n\nChosen option: "[Tin](https://example.org)", because\n\n* it is **cheap**\n* it lasts\n';

  test.each([
    [
      "Nygard's",
      nygard('7. Roof in tin', 'Accepted', { decision: 'Chosen option: "Tin", because it is cheap; it lasts' }),
    ],
    [
      "MADR's",
      `---\nstatus: accepted\ndate: 2024-03-01\ndeciders: PRIVATE\n---\n# Roof in tin\n\n<!-- PRIVATE -->\n${MADR}`,
    ],
    ["log4brains'", `# ADR-7: Roof in tin\n\n- Status: accepted <!-- optional -->\n- Date: 2024-03-01\n\n${MADR}`],
    [
      'a table',
      `# Roof in tin\n\n| | |\n| --- | --- |\n| **Status** | Accepted |\n| **Date** | 1 March 2024 |\n\n${MADR}`,
    ],
    [
      'fields after the text',
      `# Roof in tin\n\n${MADR}\n### Consequences\n\nLoud.\n\n## Status\n\nProposed\n\nAccepted on 2024-03-01\n`,
    ],
  ])('in %s layout is one savepoint', async (_, text) => {
    const { savepoints } = await recordsIn({ 'shed/docs/adr/0007-roof.md': text });
    expect(savepoints).toMatchObject([
      {
        id: '2024-03-01-72dc8f3071',
        headline: 'Roof in tin',
        context: 'Chosen option: "Tin", because it is cheap; it lasts',
        timestamp: '2024-03-01',
        project: 'shed',
        status: 'standing',
        body: expect.stringContaining('The roof leaks.'),
      },
    ]);
    expect(JSON.stringify(savepoints)).not.toContain('PRIVATE');
  });

  test('whose decision opens with a short aside is summed up by what follows too', async () => {
    const decision = 'We will not change the roof of the old barn.\n\nThe shed gets tin.';
    const { savepoints } = await recordsIn({ 'adr/0001-a.md': nygard('Roof in tin', 'Accepted', { decision }) });
    expect(savepoints[0].context).toBe('We will not change the roof of the old barn. The shed gets tin.');
  });

  test('that is not accepted never stands, in a list or in a brief, and replaces nothing', async () => {
    const statuses = [
      'Accepted',
      'Proposed\n\nSupersedes [1](0001-a.md)',
      'Rejected',
      'Deprecated',
      'On hold',
      'Superseded',
    ];
    const archive = await recordsIn(
      Object.fromEntries(
        statuses.map((status, at) => [
          `shed/docs/adr/000${at + 1}-a.md`,
          nygard(`Plan ${'ABCDEF'[at]}`, status, { date: `2024-03-0${at + 1}` }),
        ]),
      ),
    );
    expect(trailOf(archive)).toEqual([
      'Plan A: standing',
      'Plan B: proposed',
      'Plan C: rejected',
      'Plan D: deprecated',
      'Plan E: proposed',
      'Plan F: superseded',
    ]);
    const [standing, replaced] = (await archive.brief('shed')).split('## Replaced');
    expect([...new Set(standing.match(/Plan \w/g))]).toEqual(['Plan A']);
    expect(replaced.match(/Plan \w.*/g)).toEqual(['Plan F', 'Plan D (deprecated)']);
  });

  test.each([
    ['Superseded by [2. New](0002-new.md)', 'Accepted', 'superseded', 'revises'],
    ['Accepted\n\nSuperseded by ADR-0002', 'Accepted', 'superseded', 'revises'],
    ['Accepted', 'Accepted\n\nSupersedes [1. Old](./0001-old.md)', 'superseded', 'revises'],
    ['Accepted', 'Accepted\n\n## Links\n\n- Supersedes [[0001-old]]', 'superseded', 'revises'],
    ['Accepted\n\nAmended by [2](0002-new.md)', 'Accepted\n\nAmends [1](0001-old.md)', 'standing', 'builds-on'],
    ['Partly superseded by [2](0002-new.md)', 'Accepted\n\nSupersedes [1](0001-old.md)', 'standing', 'builds-on'],
    ['Accepted', 'Accepted\n\n## Notes\n\nThis ADR in part supersedes [1](0001-old.md).', 'standing', 'builds-on'],
    [
      'Accepted\n\n## Notes\n\nThe sizes have been superseded by [2](0002-new.md).',
      'Accepted',
      'standing',
      'builds-on',
    ],
  ])('%j and %j are linked', async (older, newer, status, type) => {
    const archive = await recordsIn({
      'adr/0001-old.md': nygard('Old', older),
      'adr/0002-new.md': nygard('New', newer, { date: '2024-04-01' }),
    });
    expect(trailOf(archive)).toEqual([`Old: ${status}`, `New: standing, ${type} Old`]);
  });

  test('is none if it is a template, an index or private, and a tag in it is a savepoint of its own', async () => {
    const { savepoints } = await recordsIn({
      'adr/template.md': nygard('Some words', 'Accepted'),
      'adr/0000-blank.md': nygard('{short title}', 'Accepted'),
      'adr/README.md': nygard('Decisions', 'Accepted'),
      'adr/0001-secret.md': `---\nprivate: true\n---\n${nygard('PRIVATE', 'Accepted')}`,
      'adr/0002-template-engine.md': nygard('Pick an engine', 'Accepted') + tag(),
      'notes.md': '# Lunch\n\n## Decision\n\nSoup.',
    });
    expect(savepoints.map(({ headline, body }) => [headline, /grid/.test(body)])).toEqual([
      ['Pick an engine', false],
      ['Use one grid.', false],
    ]);
  });

  test('without a date takes that of its first commit, and keeps its id when it is edited', async () => {
    const { folder, commit } = repository({ 'docs/decisions/0001-roof.md': nygard('Roof', 'Proposed', { date: '' }) });
    const [before] = (await open(folder, ['adr'])).savepoints;
    commit('Propose');
    writeFiles(folder, { 'docs/decisions/0001-roof.md': nygard('Roof', 'Accepted', { date: '' }) });
    commit('Accept', '2025-06-01T00:00:00Z');
    expect([before, ...(await open(folder, ['adr'])).savepoints]).toMatchObject([
      { timestamp: null },
      { id: before.id, timestamp: '2025-05-06T07:08:09Z', timestampFrom: 'first-commit', project: 'atlas' },
    ]);
  });

  test('keeps the date of its first commit through renames, and a copy has its own', async () => {
    const undated = (title) => nygard(title, 'Accepted', { date: '' });
    const { folder, git, commit } = repository({ 'notes/roof é.txt': undated('Roof'), 'adr/README.md': 'Index' });
    commit('Write');
    git(['mv', 'notes/roof é.txt', 'adr/0001-roof.md']);
    commit('File', '2025-06-01T00:00:00Z');
    git(['mv', 'adr', 'decisions']);
    writeFiles(folder, { 'decisions/0002-door é.md': undated('Door').replace('leaks', 'holds') + 'More.\n'.repeat(9) });
    commit('Move and copy', '2025-07-01T00:00:00Z');
    const { savepoints } = await open(join(folder, 'decisions'), ['adr']);
    expect(savepoints.map(({ headline, timestamp }) => [headline, timestamp])).toEqual([
      ['Roof', '2025-05-06T07:08:09Z'],
      ['Door', '2025-07-01T00:00:00Z'],
    ]);
  });

  test('is only hinted at without the option', async () => {
    const { savepoints, findings } = await open(
      folderWith({ 'adr/0001-a.md': nygard('Roof', 'Accepted'), '0001-chapter.md': '# One' }),
    );
    expect([savepoints, findings]).toMatchObject([[], [{ rule: 'decision-records', severity: 'info' }]]);
  });
});

describe('a commit message', () => {
  const MESSAGE =
    'Roof it\n\nTin is cheap.\n\n<Savepoint\n  function:declaration\n  # Use tin.\n/>\n\nSigned-off-by: PRIVATE <private@example.org>';

  test("gives its tag with the commit's date and no address, only with the option", async () => {
    const { folder, commit } = repository();
    commit(MESSAGE);
    commit('Mention a savepoint');
    expect((await open(folder)).savepoints).toEqual([]);
    for (const source of [folder, join(folder, '..')]) {
      const archive = await open(source, ['git']);
      expect(archive.savepoints).toMatchObject([
        { headline: 'Use tin.', timestamp: '2025-05-06T07:08:09Z', project: 'atlas' },
      ]);
      const details = JSON.stringify(await archive.get(archive.savepoints[0].id));
      expect([details.includes('Tin is cheap.'), /PRIVATE|example\.org|Dev/.test(details)]).toEqual([true, false]);
    }
  });

  test('counts for a folder of the repository only if it changes that folder', async () => {
    const { folder, commit } = repository({ 'notes/a.md': '' });
    commit(tag('Inside.').replace(/^/, 'One\n\n'));
    commit(MESSAGE);
    expect((await open(join(folder, 'notes'), ['git'])).savepoints).toMatchObject([{ headline: 'Inside.' }]);
  });

  test('that is new is seen through the cache, and an empty repository is no fault', async () => {
    vi.stubEnv('XDG_CACHE_HOME', folderWith());
    const { folder, commit } = repository();
    const read = async () => {
      await settle(folder);
      const { archive } = await readSnapshot(resolveSettings({ sources: [folder], records: ['git'] }), 'none');
      return [archive.savepoints.length, archive.findings.filter(({ rule }) => rule === 'unread-history').length];
    };
    expect(await read()).toEqual([0, 0]);
    commit('Start');
    expect(await read()).toEqual([0, 0]);
    commit(MESSAGE);
    expect(await read()).toEqual([1, 0]);
  });

  test('that a shallow clone lacks is reported', async () => {
    const { folder, git, commit } = repository();
    commit(MESSAGE);
    commit('Later');
    git(['clone', '--depth', '1', `file://${folder}`, '../shallow']);
    expect((await open(join(folder, '../shallow'), ['git'])).findings).toMatchObject([{ rule: 'unread-history' }]);
  });
});
