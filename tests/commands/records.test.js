import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { COLLECTED, ownerOf, trailWith } from '../support/owner.js';

const record = (title, date, status = 'Accepted') =>
  `# ${title}\n\nDate: ${date}\n\n## Status\n\n${status}\n\n## Context\n\nIt leaks.\n\n## Decision\n\nWe mend it.\n`;

test('a record is reached by its number, its released id and its former project', async () => {
  const cwd = folderWith({ 'shed/.git/HEAD': '', 'shed/src/adr/0010-roof.md': record('10 Roof', '23/02/2017') });
  await succeed(['build', 'shed', '--records', 'adr'], { cwd });
  const page = (path) => readFileSync(join(cwd, 'dist', path, 'index.html'), 'utf8');
  const [{ id }] = JSON.parse(readFileSync(join(cwd, 'dist/savepoints.json'), 'utf8')).savepoints;

  expect(page(`savepoints/${id}`)).toMatch(/<h1.*>ADR 10<\/span> Roof<\/h1>/);
  expect(page('savepoints/shed-adr-10')).toContain(`url=/savepoints/${id}/`);
  expect(page('savepoints/undated-cf4124bbbb')).toContain(`url=/savepoints/${id}/`);
  expect(page('projects/src')).toContain('url=/projects/shed/');
});

test('a collected record that is retitled, redated and renamed is still one record', async () => {
  const owner = trailWith({ 'notes/adr/0001-roof.md': record('Tin roof', '2026-01-05') }, { records: ['adr'] });
  await owner.do('collect');
  const id = await owner.idOf('Tin roof');
  owner.remove('notes/adr/0001-roof.md');
  owner.write({ 'notes/adr/0001-cover.md': record('Slate cover', '2026-02-06') });
  await owner.do('collect');
  expect((await owner.site()).headlines).toEqual(['Slate cover']);
  expect((await owner.do('show', id)).stdout).toContain('ADR 1: Slate cover');
});

test.each([
  ['Secret vendor', 'Folded into Secret vendor'],
  ['秘密の業者', 'Accepted\n\n秘密の業者を参照。'],
])('the hidden title %s does not go out in the status %j', async (title, status) => {
  const files = {
    'notes/adr/1-a.md': record(title, '2026-01-05'),
    'notes/adr/2-b.md': record('Roof', '2026-01-06', status),
  };
  const owner = trailWith(files, { records: ['adr'] });
  await owner.do('hide', 'ADR 1');
  const { headlines, text } = await owner.site();
  expect([headlines, text.toLowerCase().includes(title.toLowerCase())]).toEqual([['Roof'], false]);
});

test('links between collected records are live, and a long one has contents and says its decision once', async () => {
  const links = '[why](./ADR-10.md#context), [[ADR-10]], [below](#links), [Vendor](ADR-1.md) and [a plan](10-plan.png)';
  const files = {
    'notes/adr/ADR-1.md': record('Vendor', '2026-01-04'),
    'notes/adr/ADR-10.md': record('Roof', '2026-01-05'),
    'notes/adr/ADR-11.md': `${record('Door', '2026-01-06')}\n#### Links\n\nSee ${links}.\n\n${'More words. '.repeat(300)}`,
  };
  const owner = trailWith(files, { records: ['adr'] });
  await owner.do('hide', 'ADR 1');
  await owner.do('collect');
  const [roof, door] = [await owner.idOf('Roof'), await owner.idOf('Door')];
  const cwd = folderWith({ 'collected.jsonl': owner.read(COLLECTED) });
  await succeed(['build', 'collected.jsonl'], { cwd });
  const [cited, citing] = [roof, door].map((id) =>
    readFileSync(join(cwd, 'dist/savepoints', id, 'index.html'), 'utf8'),
  );

  expect(citing).toContain(
    `<a href="/savepoints/${roof}/#context">why</a>, <a href="/savepoints/${roof}/">ADR-10</a>, <a href="#section-links">below</a>, an unpublished record and a plan.`,
  );
  expect(citing).toMatch(/class="contents".*href="#decision".*<h3 id="section-links"/s);
  expect(citing.split(/<main|class="side"/)[1].match(/We mend it/g)).toHaveLength(1);
  expect(cited).toMatch(/<h2 id="context".*Cited by.*ADR 11: Door/s);
  expect(cited).not.toContain('class="contents"');
});

test('a record that is renamed, retitled and withheld stays out of a clone of any name, and of the collected file', async () => {
  const file = (number, name) => `notes/adr/000${number}-${name}.md`;
  const names = ['roof', 'door', 'floor', 'paint', 'lock', 'bench', 'PRIVATE-a', 'PRIVATE-b', 'gutter'];
  const files = names.map((name, at) => [file(at + 1, name), record(`The ${name}`, `2026-01-0${at + 1}`)]);
  const owner = trailWith({ '.git/HEAD': '', ...Object.fromEntries(files) }, { records: ['adr'] });
  await owner.do('collect');
  for (const number of [7, 8, 9]) owner.remove(file(number, names[number - 1]));
  owner.write({
    [file(7, 'x')]: `---\nprivate: true\n---\n${record('Vendor', '2026-02-01')}`,
    [file(8, 'y')]: record('Lawyer', '2026-02-02').replace('We mend it.', 'We ask.'),
    [file(9, 'z')]: record('Downpipe', '2026-02-03'),
  });
  await owner.do('hide', 'ADR 8');
  expect(owner.read(COLLECTED)).not.toContain('PRIVATE-b');

  const clone = join(folderWith(), 'checkout');
  cpSync(owner.cwd, clone, { recursive: true, filter: (path) => !path.includes('.git/savepoint-trail') });
  expect((await ownerOf(clone).site()).headlines).toEqual([
    ...names.slice(0, 6).map((name) => `The ${name}`),
    'Downpipe',
  ]);
});

const namesakes = (more) =>
  trailWith(
    {
      'notes/pay/docs/adr/0001-db.md': `${record('Use SQLite', '2026-01-05')}\nFor payments.`,
      'notes/shop/docs/adr/0001-db.md': `${record('Use SQLite', '2026-01-05')}\nFor the shop.`,
      'notes/shop/docs/adr/0002-db.md': `${record('Use SQLite', '2026-01-05')}\nFor the till.`,
      'notes/spare/docs/adr/0002-copy.md': `${record('Use SQLite', '2026-01-05')}\nFor the  till.\n`,
    },
    { records: ['adr'], ...more },
  );
const SHARED_ID = '2026-01-05-dc2a135693';
const idsByEnding = async (owner) =>
  Object.fromEntries((await owner.site()).archive.savepoints.map(({ id, body }) => [/(\w+)\.$/.exec(body)[1], id]));

test('records with one title and date are each a savepoint, unless they are copies, and can be hidden alone', async () => {
  const owner = namesakes();
  const { payments, ...others } = await idsByEnding(owner);
  expect([payments, Object.keys(others).sort()]).toEqual([SHARED_ID, ['shop', 'till']]);
  await owner.do('hide', payments);
  expect(await idsByEnding(owner)).toEqual(others);
});

test('a hide from the time when they were one savepoint still covers them all', async () => {
  const { archive } = await namesakes({ hide: [SHARED_ID] }).site();
  expect([archive.savepoints, archive.findings.map(({ rule }) => rule)]).toEqual([
    [],
    ['hidden-namesake', 'hidden-namesake'],
  ]);
});

test('collected records keep their ids when a namesake comes or goes', async () => {
  const owner = namesakes();
  const payments = owner.read('notes/pay/docs/adr/0001-db.md');
  owner.remove('notes/pay');
  await owner.do('collect');
  const before = await idsByEnding(owner);
  owner.write({ 'notes/pay/docs/adr/0001-db.md': payments });
  expect(await idsByEnding(owner)).toEqual({ ...before, payments: expect.any(String) });
  owner.remove('notes/pay');
  expect(await idsByEnding(owner)).toEqual(before);
  owner.remove('notes/shop/docs/adr/0001-db.md');
  expect(await idsByEnding(owner)).toEqual({ till: before.till });
});

test('the pages of a former project redirect, the sitemap has the topics, and home names a new drift once', async () => {
  const files = Array.from({ length: 52 }, (_, at) => [
    `shed/src/adr/${String(at + 1).padStart(4, '0')}-a.md`,
    record(`Mend the ${['roof', 'door', 'gutter', 'floor'][at % 4]} of hut${at}`, '2026-01-05'),
  ]);
  const cwd = folderWith({
    'shed/.git/HEAD': '',
    'shed/a.md': tag('It sags.', { function: 'drift' }),
    ...Object.fromEntries(files),
  });
  await succeed(['build', 'shed', '--records', 'adr', '--site', 'https://example.org'], { cwd });
  const read = (path) => readFileSync(join(cwd, 'dist', path), 'utf8');
  expect(read('projects/src/2/index.html')).toContain('url=/projects/shed/2/');
  expect(read('sitemap.xml')).toContain('https://example.org/projects/shed/topics/roof/');
  expect(read('index.html').match(/It sags\.\s*<\/a>/g)).toHaveLength(1);
});
