// Things that an owner does without a thought, none of which may publish what was withheld or lose what was not.
import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { succeed } from '../support/in-process.js';
import { ADDED, COLLECTED, CONFIG, LOCAL, ownerOf, trailWith } from '../support/owner.js';

const on = (day) => ({ timestamp: `2026-03-${day}T09:30:00Z` });
const stageable = (owner) => owner.git('ls-files', '--others', '--exclude-standard').split('\n');

async function hiding(headline) {
  const owner = trailWith({ 'notes/a.md': `${tag(headline, on(14))}\n\n# Later\n\n${tag('Open.', on(16))}` });
  await owner.do('collect');
  await owner.do('hide', await owner.idOf(headline));
  return owner;
}

test('a hidden savepoint stays hidden when its words, its date and its file all change', async () => {
  const owner = await hiding('Sue Bob over teh fence.');
  owner.remove('notes/a.md');
  owner.write({ 'notes/b.md': tag('Sue Bob over the fence.', on(13)) });
  await owner.do('collect');
  expect(owner.committed() + (await owner.site()).text).not.toContain('Bob');
});

test('a hidden savepoint stays hidden when a new tag takes its old time and place', async () => {
  const owner = await hiding('Sue Bob over the fence.');
  owner.write({ 'notes/a.md': [tag('Buy paint.', on(14)), tag('Sue Bob over the wall.', on(15))].join('\n\n') });
  expect((await owner.site()).text).not.toContain('Bob');
});

test('little words do not make another decision of that day a correction', async () => {
  const owner = await hiding('Use Postgres for the orders.');
  owner.remove('notes/a.md');
  owner.write({ 'notes/b.md': tag('Use Redis for the sessions.', on(14)) });
  expect((await owner.site()).headlines).toContain('Use Redis for the sessions.');
});

test('what is added on a machine without the secret rules waits in its store until it has them', async () => {
  const secrets = { [LOCAL]: { mask: ['Contoso'] } };
  const owner = trailWith({ 'notes/a.md': tag('Open.'), ...secrets });
  owner.git('init');
  await owner.do('collect');
  owner.commit();
  const other = owner.clone();
  other.write({ 'notes/.keep': '', 'logs/.keep': '' });
  expect((await other.do('add', 'Call Contoso.')).stderr).toContain(LOCAL);
  expect(other.read(ADDED)).not.toContain('Call');

  other.write(secrets);
  await other.do('collect');
  expect((await other.site({ paths: ['content', ADDED] })).headlines).toContain('Call [masked].');
});

test("what is added below an excluded project's folder is withheld", async () => {
  const owner = trailWith({}, { projects: { exclude: ['job-hunt'] } });
  owner.git('init');
  const cwd = join(owner.cwd, 'job-hunt/letters');
  mkdirSync(cwd, { recursive: true });
  await succeed(['add', 'Apply at Acme.'], { cwd });
  expect(owner.committed() + (await owner.site()).text).not.toContain('Acme');
});

test("a hidden record's title and file name leave the record that replaces it", async () => {
  const record = (title, status) =>
    `# ${title}\n\nDate: 2026-03-14\n\n## Status\n\n${status}\n\n## Context\n\nWe need one.\n\n## Decision\n\nWe chose.\n`;
  const owner = trailWith(
    {
      'notes/adr/0001-use-contoso.md': record('1. Use Contoso', 'Superseded by [2. Use SQLite](0002-use-sqlite.md)'),
      'notes/adr/0002-use-sqlite.md': record(
        '2. Use SQLite',
        'Accepted\n\nSupersedes [1. Use Contoso](0001-use-contoso.md)',
      ),
    },
    { records: ['adr'] },
  );
  await owner.do('collect');
  await owner.do('hide', await owner.idOf('Contoso'));
  expect(owner.committed() + (await owner.site()).text).not.toMatch(/contoso/i);
  expect(owner.read(COLLECTED)).toContain('Supersedes an unpublished record');
});

test("two machines' notes of one name do not withdraw each other's savepoints, but each withdraws its own", async () => {
  const first = trailWith({ 'notes/log.md': tag('Paint the shed.', on(14)) });
  first.git('init');
  await first.do('collect');
  first.commit();
  const second = first.clone();
  second.write({ 'notes/log.md': tag('Sell the van.', on(20)), 'logs/.keep': '' });
  await second.do('collect');
  second.commit();
  first.git('pull', second.cwd, 'main');
  await first.do('collect');
  expect((await first.site({ paths: ['content'] })).headlines).toEqual(['Paint the shed.', 'Sell the van.']);

  first.write({ 'notes/log.md': 'Nothing.' });
  expect((await first.site()).headlines).toEqual(['Sell the van.']);
});

test('a file that collect wrote under another name is cleaned too', async () => {
  const owner = trailWith({ 'notes/a.md': tag('Call Contoso.', { id: 'call' }) });
  await owner.do('collect', '--into', 'content/laptop.jsonl');
  await owner.do('hide', 'call');
  expect(owner.read('content/laptop.jsonl')).not.toContain('Contoso');
});

test('a collected note that is moved into an excluded folder is withheld', async () => {
  const owner = trailWith({ 'notes/c.md': tag('Call Contoso.'), 'notes/d.md': tag('Open.') });
  await owner.do('collect');
  owner.write({ 'notes/journal/c.md': owner.read('notes/c.md') });
  owner.remove('notes/c.md');
  owner.configure({ exclude: ['notes/journal/**'] });
  expect((await owner.site()).headlines).toEqual(['Open.']);
});

test('git stages neither a log that arrives later in a tracked folder, nor a local file that was only read', async () => {
  const owner = trailWith({});
  owner.git('init');
  owner.commit();
  owner.write({ [LOCAL]: { mask: ['Contoso'] }, 'logs/a.jsonl': claudeLog(['Hello.', tag('Open.')]) });
  await owner.do('list');
  expect(stageable(owner)).not.toContain(LOCAL);
  await owner.do('collect');
  owner.write({ 'logs/later/b.jsonl': claudeLog(['Hello.']) });
  expect(stageable(owner).filter((path) => path.startsWith('logs'))).toEqual([]);
});

test('git still stages a README that only shows a tag', async () => {
  const owner = trailWith(
    { 'README.md': `# Use\n\nA tag looks like this:\n\n\`\`\`\n${tag('Example.')}\n\`\`\`\n` },
    { sources: ['.'] },
  );
  owner.git('init');
  await owner.do('collect');
  expect(stageable(owner)).toContain('README.md');
});

test('two branches that each collect are merged without a conflict', async () => {
  const owner = trailWith({ 'notes/a.md': tag('Open.') });
  owner.git('init');
  const add = async (headline) => {
    await owner.do('add', headline);
    await owner.do('collect');
    owner.commit();
  };
  await add('First.');
  owner.git('checkout', '-b', 'other');
  await add('Theirs.');
  owner.git('checkout', 'main');
  await add('Ours.');
  owner.git('merge', 'other');
  expect((await owner.site({ paths: ['content'] })).headlines).toEqual(expect.arrayContaining(['Ours.', 'Theirs.']));
});

test('git stages no numbered note with a tag, which only looks like a decision record', async () => {
  const owner = trailWith({ 'notes/01-diary.md': `# Monday\n\nPrivate.\n\n${tag('Open.')}` });
  owner.git('init');
  owner.git('add', 'notes/.keep');
  await owner.do('collect');
  expect(stageable(owner)).not.toContain('notes/01-diary.md');
});

test('git does not stage the local file in a repository that is made after a command has read it', async () => {
  const owner = trailWith({ 'notes/a.md': tag('Open.'), [LOCAL]: { mask: ['Contoso'] } });
  await owner.do('list');
  owner.git('init');
  expect(stageable(owner)).not.toContain(LOCAL);
  expect((await owner.do('collect')).stderr).not.toContain('Git tracks');
  owner.git('add', '-f', LOCAL);
  expect((await owner.do('collect', '--quiet')).stderr).toContain(`git rm --cached ${LOCAL}`);
});

test('a trail outside git takes its store along when it is renamed', async () => {
  const owner = trailWith(
    { 'logs/a.jsonl': claudeLog(["I've decided to close on Mondays.", 'Noted.']) },
    { sources: ['../logs'] },
  );
  renameSync(join(owner.cwd, 'logs'), join(owner.cwd, '../logs'));
  await owner.do('suggest');
  owner.remove('../logs/a.jsonl');
  renameSync(owner.cwd, `${owner.cwd}-renamed`);
  expect((await ownerOf(`${owner.cwd}-renamed`).do('suggest')).stdout).toContain('close on Mondays');
});

test('hide and keep take several ids', async () => {
  const owner = trailWith({
    'notes/a.md': ['One.', 'Two.', 'Three.'].map((words, at) => tag(words, on(11 + at))).join('\n\n'),
  });
  const ids = [await owner.idOf('One.'), (await owner.idOf('Two.')).slice(-8)];
  await owner.do('hide', ...ids, 'notes');
  expect((await owner.site()).headlines).toEqual(['Three.']);
  await owner.do('keep', ...ids);
  expect((await owner.site()).headlines).toEqual(['One.', 'Two.', 'Three.']);
});

test.each(['Savepiont', 'Savpoint', 'Safepoint', 'Savepoints', 'Svepoint'])(
  'check names a tag that is written <%s',
  async (name) => {
    const owner = trailWith({ 'notes/a.md': `# Shed\n\n${tag('Tin roof.').replace('Savepoint', name)}` });
    const { findings } = JSON.parse((await owner.run('check', '--format', 'json')).stdout);
    expect(findings).toMatchObject([{ rule: 'misspelt-tag', path: join('notes', 'a.md'), line: 3 }]);
  },
);

test('an edit leaves the committed configuration when a word of it becomes secret', async () => {
  const owner = trailWith({ 'notes/a.md': tag('Open.') });
  await owner.do('edit', await owner.idOf('Open'), '--set', 'context=Kim Larsen said so');
  owner.write({ [LOCAL]: { mask: ['Kim Larsen'] } });
  await owner.do('collect');
  expect(owner.read(CONFIG) + owner.committed()).not.toContain('Larsen');
  expect((await owner.site()).trail.savepoints).toMatchObject([{ context: '[masked] said so' }]);
  owner.git('init');
  owner.commit();
  expect((await owner.clone().site({ paths: ['content'] })).trail.savepoints).toMatchObject([
    { context: '[masked] said so' },
  ]);
});

describe('a hidden tag that gets quite other words', () => {
  const day = (number) => ({ timestamp: `2026-03-${number}` });
  const note = (headline) =>
    [tag('Back up.', day(13)), tag(headline, day(14)), tag('Buy paint.', day(14))].join('\n\n# Next\n\n');
  const BEFORE = 'Leave my job at Contoso.';
  const AFTER = 'Quit Contoso in March.';

  async function expectOnlyOthers(owner) {
    await owner.do('collect');
    expect(owner.committed()).not.toContain('Contoso');
    expect((await owner.site()).headlines).toEqual(['Back up.', 'Buy paint.']);
  }

  test('stays hidden when its note is renamed too', async () => {
    const owner = trailWith({ 'notes/a.md': note(BEFORE) });
    await owner.do('collect');
    await owner.do('hide', await owner.idOf('Contoso'));
    owner.remove('notes/a.md');
    owner.write({ 'notes/c.md': note(AFTER) });
    await expectOnlyOthers(owner);
  });

  test('stays hidden when it stands alone in a renamed note, at the same time and with a word in common', async () => {
    const owner = await hiding(BEFORE);
    owner.remove('notes/a.md');
    owner.write({ 'notes/c.md': tag(AFTER, on(14)) });
    expect((await owner.site()).text).not.toContain('Contoso');
  });

  test('stays hidden when a teammate without the note hid it', async () => {
    const owner = trailWith({ 'notes/a.md': note(BEFORE) });
    owner.git('init');
    await owner.do('collect');
    owner.commit();
    const mate = owner.clone();
    await mate.do('hide', await owner.idOf('Contoso'), 'content');
    mate.commit();
    owner.git('pull', mate.cwd);
    owner.write({ 'notes/a.md': note(AFTER) });
    await expectOnlyOthers(owner);
  });
});

describe('a hidden record', () => {
  const record = (title, date, decision) =>
    `# ${title}\n\nDate: ${date}\n\n## Status\n\nAccepted\n\n## Context\n\nWe need one.\n\n## Decision\n\n${decision}\n`;
  const SALE = 'notes/adr/0002-sale.md';
  const withRecords = (config) =>
    trailWith(
      {
        'notes/adr/0001-db.md': record(
          '1. Use Postgres',
          '2026-01-05',
          'See [Sell to\n  Contoso](./0002-sale.md#why).',
        ),
        [SALE]: record('2. Sell to Contoso', '2026-02-05', 'For nine million.'),
      },
      { records: ['adr'], ...config },
    );

  test('may be named by its number in the configuration', async () => {
    expect((await withRecords({ hide: ['ADR 2'] }).site()).text).not.toMatch(/Sell|Contoso|million/);
  });

  test('stays hidden when all but its number changes', async () => {
    const owner = withRecords();
    await owner.do('hide', 'ADR 2');
    owner.remove(SALE);
    owner.write({ 'notes/adr/0002-merger.md': record('2. Merge', '2026-05-09', 'At ten million.') });
    expect((await owner.site()).headlines).toEqual(['Use Postgres']);
  });

  test('stays out of the links to it once it is deleted, and leaves its number free', async () => {
    const owner = withRecords();
    await owner.do('hide', 'ADR 2');
    owner.remove(SALE);
    expect((await owner.site()).text).not.toMatch(/Contoso|0002-sale/);
    owner.write({ 'notes/adr/0002-queue.md': record('2. Use a queue', '2026-05-09', 'RabbitMQ.') });
    expect((await owner.site()).headlines).toEqual(['Use Postgres', 'Use a queue']);
  });

  test('is named by check when its front matter says that it is a draft', async () => {
    const owner = withRecords();
    owner.write({ [SALE]: `---\nstatus: draft\n---\n${owner.read(SALE)}` });
    const { findings } = JSON.parse((await owner.run('check', '--format', 'json')).stdout);
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'private-record', path: join(SALE) }));
  });
});

test('a task sheet and a design document beside the records are none', async () => {
  const owner = trailWith(
    {
      'notes/adr/0001-a.md': '# 1. Use DDD\n\n[[_TOC_]]\n\n## Status\n\nAccepted\n\n## Decision\n\nWe do.\n',
      'notes/work/TASK_2026_Q1.md':
        '---\nstatus: done\n---\n# Harden it\n\n## Kontext\n\nPhase 1.\n\n## Your tasks\n\nMany.\n',
      'notes/design/02_Frontend.md':
        '# Frontend\n\n**Status:** Accepted\n\n## Overview\n\nText.\n\n## Key points\n\n### Sync\n\n* **Decision:** Decouple it.\n\n### Modules\n\n* **Decision:** Split them.\n',
    },
    { records: ['adr'] },
  );
  const { headlines, text } = await owner.site();
  expect(headlines).toEqual(['Use DDD']);
  expect(text).not.toContain('_TOC_');
});
