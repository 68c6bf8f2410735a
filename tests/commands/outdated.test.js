// What a collected file holds can be out of date through no command of ours.
import { describe, expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { COLLECTED, trailWith } from '../support/owner.js';

const on = (day, headline, fields) => tag(headline, { timestamp: `2026-03-${day}T09:00:00Z`, ...fields });

describe('what a merge has put back', () => {
  async function merged(withhold) {
    const turns = ['SECRET talk.', on(14, 'SECRET plan.', { id: 'plan' })];
    const owner = trailWith({ 'logs/a.jsonl': claudeLog(turns) });
    owner.git('init');
    await owner.do('collect');
    owner.commit();
    owner.git('switch', '-c', 'side');
    owner.write({ 'notes/b.md': on(15, 'Open.') });
    await owner.do('collect');
    owner.commit();
    owner.git('switch', 'main');
    owner.remove('notes/b.md');
    await withhold(owner);
    await owner.do('collect');
    owner.commit();
    owner.git('merge', 'side');
    expect(owner.committed()).toContain('SECRET');
    return owner;
  }

  test.each([
    ['hidden', (owner) => owner.do('hide', 'plan')],
    ['masked', (owner) => owner.configure({ mask: ['SECRET'] })],
    ['excluded', (owner) => owner.configure({ projects: { exclude: ['garden'] } })],
  ])('is taken out by the next command, whatever its flags: %s', async (_, withhold) => {
    const owner = await merged(withhold);
    const { stderr } = await owner.do('list', '--exclude-project', 'Unfiled', '--context', 'none');
    expect(stderr).toContain('has been taken out again');
    expect(owner.committed()).not.toContain('SECRET');
    expect(owner.committed()).toContain('Open.');
    expect((await owner.do('list')).stderr).not.toContain('merge');

    owner.remove('logs/a.jsonl');
    owner.configure({ hide: [], mask: [], projects: {} });
    await owner.do('collect');
    expect(owner.committed()).toMatch(/SECRET plan\..*SECRET talk\./s);
  });

  test('is also taken out on a machine that lacks the store', async () => {
    const clone = (await merged((owner) => owner.do('hide', 'plan'))).clone();
    await clone.do('list', 'content');
    expect(clone.committed()).not.toContain('SECRET');
  });
});

describe('a collected record', () => {
  const record = (title) => `# ${title}\n\nDate: 2020-05-06\n\n## Status\n\nAccepted\n\n## Decision\n\nWe do so.\n`;

  async function collected() {
    const files = { 'notes/adr/0001-a.md': record('Use tiles'), 'notes/adr/0002-b.md': record('Sell it') };
    const owner = trailWith(files, { records: ['adr'] });
    await owner.do('collect');
    return owner;
  }

  test('is withdrawn when its file is deleted, and returns with it', async () => {
    const owner = await collected();
    owner.remove('notes/adr/0002-b.md');
    expect((await owner.site()).headlines).toEqual(['Use tiles']);
    expect((await owner.do('collect')).stderr).toContain('Removed 1 savepoint');
    expect(owner.read(COLLECTED)).not.toContain('Sell');
    owner.write({ 'notes/adr/0002-b.md': record('Sell it') });
    expect((await owner.site()).headlines).toContain('Sell it');
  });

  test('stays when its whole folder is gone', async () => {
    const owner = await collected();
    owner.remove('notes/adr');
    expect((await owner.site()).headlines).toHaveLength(2);
  });

  test('keeps its former id when it gets a new title and a new name', async () => {
    const owner = await collected();
    const id = await owner.idOf('Sell');
    owner.remove('notes/adr/0002-b.md');
    owner.write({ 'notes/adr/0002-c.md': record('Let it') });
    await owner.do('collect');
    expect((await owner.do('show', id)).stdout).toContain('Let it');
  });
});

test('excluding a folder of backups leaves the notes that they copy', async () => {
  const note = on(10, 'Open.');
  const owner = trailWith({ 'notes/a.md': note, 'notes/saved/a.md': `${note}\n\n${on(11, 'Dropped.')}` });
  await owner.do('collect');
  owner.configure({ exclude: ['saved'] });
  expect((await owner.site()).headlines).toEqual(['Open.']);
});
