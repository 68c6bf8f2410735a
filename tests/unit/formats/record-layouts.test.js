import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { resolveSettings } from '../../../src/config/settings.js';
import { readSnapshot } from '../../../src/core/snapshot.js';
import { openArchive } from '../../../src/index.js';
import { readChart } from '../../../src/site/trail/chart/chart.js';
import { chartData } from '../../../src/site/trail/chart/data.js';
import { standpointOf } from '../../../src/site/trail/chart/scene.js';
import { folderWith } from '../../support/files.js';

const TEXT = '## Context\n\nThe roof leaks.\n\n## Decision\n\nWe use tin.\n';
const record = (title, status = 'Accepted', date = '2024-03-01') =>
  `# ${title}\n\n${date && `Date: ${date}`}\n\n## Status\n\n${status}\n\n${TEXT}`;
const open = (files, source = '', more = {}) =>
  openArchive({ sources: [join(folderWith(files), source)], records: ['adr'], cache: false, ...more });
const only = async (text, name = '0007-tin-roof.md') => {
  const { savepoints, findings } = await open({ [`adr/${name}`]: text });
  expect(savepoints).toHaveLength(1);
  return { ...savepoints[0], rules: findings.map(({ rule }) => rule) };
};
const fileOf = ({ path }) => path.split(/[\\/]/).at(-1);

describe('finding records', () => {
  test('a plan, a proposal and a guide to the format are no records', async () => {
    const guide = ['Title: its name', 'Date: the day', 'Status: one of (proposed, accepted, rejected)', 'Decision: it'];
    const { savepoints } = await open({
      'docs/refactor.md': '# Refactor\n\nStatus: In progress\n\n## Decisions (Pilot)\n\nSome.',
      'docs/server.md': '# Proposal: a server\n\n## Background\n\nSome.\n\n**Status**: Proposed',
      'docs/adr/00-how.md': `# How to write one\n\n- ${guide.join('\n- ')}`,
      'docs/namen.md': '# Namen\n\n## Kontext\n\nViele.\n\n## Entscheidung\n\nKurz.\n\n## Konsequenzen\n\nKeine.',
      'docs/roof.md': record('Roof'),
    });
    expect(savepoints.map(({ headline }) => headline)).toEqual(['Roof']);
  });

  test('every file in a folder of records is one, or has a finding', async () => {
    const { savepoints, findings } = await open({
      'docs/adr/ADR-7.md': '# Katto\n\n## Mitä\n\nPeltiä.',
      'docs/adr/storage/0008-shelves.md': 'Shelves go on the north wall.',
      'docs/adr/0009-door/README.md': '# Door\n\n## Why\n\nOak lasts.',
      'docs/adr/0010-template.md': record('Engine'),
      'docs/adr/0011-scan.pdf': '%PDF',
      'docs/adr/0000-template.md': record('Some words'),
      'docs/adr/0012-later.md': '\n',
      'docs/adr/README.md': '# Index',
      'docs/adr/how-we-work.md': '# How we work',
    });
    expect(savepoints.map(({ number, headline }) => [number, headline]).sort(([a], [b]) => a - b)).toEqual([
      [7, 'Katto'],
      [8, 'Shelves'],
      [9, 'Door'],
      [10, 'Engine'],
    ]);
    const others = findings.filter(({ id }) => id === null);
    expect(Object.fromEntries(others.map((one) => [fileOf(one), one.rule]))).toEqual({
      '0011-scan.pdf': 'unread-record',
      '0000-template.md': 'not-a-record',
      '0012-later.md': 'not-a-record',
      'README.md': 'not-a-record',
      'how-we-work.md': 'not-a-record',
    });
  });

  test('a folder of any name holds records if most of its documents are, and tutorials and meetings do not', async () => {
    const { savepoints } = await open({
      'choices/001-a.md': record('Roof'),
      'choices/002-b.md': record('Door'),
      'choices/003-c.md': '# Window\n\nGlass.',
      'course/001-start.md': '# Start\n\n## Background\n\nRead this.',
      'meetings/001-spring.md': `# Spring\n\n${TEXT}`,
      'notes/002-autumn.md': `# Autumn\n\n## Attendees\n\nAll.\n\n${TEXT}`,
    });
    expect(savepoints.map(({ headline }) => headline).sort()).toEqual(['Door', 'Roof', 'Window']);
  });

  test.each([
    [
      '0007-a.adoc',
      '= ADR-007 - Tin roof\n:status: Rejected\n:revdate: 2024-03-01\n\n// PRIVATE\n== Decision\n\nWe use *tin*.\n\ninclude::other.txt[]\n\n++++\n<b>raw</b>\n++++\n',
    ],
    [
      '0007-a.rst',
      '7. Tin roof\n###########\n\n:Status: Rejected\n:Date: 2024-03-01\n\n.. PRIVATE\n\nDecision\n********\n\nWe use **tin**.\n\n.. include:: other.txt\n\n.. raw:: html\n\n   <b>raw</b>\n',
    ],
  ])('%s is read without its comments and includes, and its HTML is code', async (name, text) => {
    const { savepoints } = await open({ [`adr/${name}`]: text, 'adr/other.txt': 'PRIVATE' });
    expect(savepoints).toMatchObject([
      { headline: 'Tin roof', number: 7, status: 'rejected', timestamp: '2024-03-01' },
    ]);
    expect(savepoints[0].body).toMatch(/We use \*\*tin\*\*\.[\s\S]*left out[\s\S]*```\w*\n<b>raw<\/b>\n```/);
    expect(JSON.stringify(savepoints)).not.toContain('PRIVATE');
  });

  test.each([
    'Ann Lee <ann@example.org> and Bo Wu <bo@example.org>\nv0.1, 19.08.2020',
    'Ann-Marie Lee<ann@example.org>\nv2, 2020-08-19: Second try',
    'The Shed Builders of Leeds\n19 August 2020',
  ])("AsciiDoc's header %j gives a date, and is not shown", async (header) => {
    const text = `= Tin roof\n${header}\n:status: rejected\n:owner: PRIVATE\n\n* Status: {status}\n\n== Decision\n\nTin.\n`;
    const { body, ...fields } = await only(text, '0007-a.adoc');
    expect(fields).toMatchObject({ timestamp: '2020-08-19', status: 'rejected' });
    expect(body).toMatch(/^\* Status: rejected\s+## Decision\s+Tin\.$/);
  });

  test('a comment in a listing of AsciiDoc is code, unless the listing is open or has a tag', async () => {
    const listing = (code, end = '----') => `[source,rust]\n----\n${code}\n${end}\n\n`;
    const text = [
      '= Tin roof\n\n== Decision\n\n',
      listing('// Also deletes the backups\nclear();'),
      '// PRIVATE\n\n',
      listing('// <Savepoint timestamp:2024-01-01 # PRIVATE />'),
      listing('// PRIVATE', ''),
    ];
    const { body } = await only(text.join(''), '0007-a.adoc');
    expect([body.includes('// Also deletes the backups\nclear();'), body.includes('PRIVATE')]).toEqual([true, false]);
  });

  test("Sphinx's reference to a record's number is a link, and any other is text", async () => {
    const text = 'Tin roof\n========\n\nDecision\n--------\n\nAs :ref:`ADR-1` and :ref:`the guide <roofs>` say.\n';
    expect((await only(text, '0007-a.rst')).body).toContain('As [ADR-1](ADR-1.rst) and the guide say.');
  });

  test.each(['0007-a.adoc', '0007-a.rst'])('%s can be marked as private', async (name) => {
    expect((await open({ [`adr/${name}`]: ':private: true\n\nWe use tin.\n' })).savepoints).toEqual([]);
  });
});

describe("a record's fields", () => {
  test.each([
    [
      '- [approved](https://example.org/1) (2022-07-12)\n- [deprecated](https://example.org/2) (2023-01-02)',
      'deprecated',
    ],
    ['- 2022-07-12: Proposed', 'proposed'],
    ['- 2022-07-12: Draft\n- 2022-08-01: Rejected the first idea', 'standing'],
  ])('the changelog %j makes it %s', async (log, status) => {
    expect(await only(`# Roof\n\n## Change Log\n\n${log}\n\n${TEXT}`)).toMatchObject({
      status,
      timestamp: '2022-07-12',
    });
  });

  test.each(['* Date started: 2023-02-10', '* Date 2023-02-10', '_10 February 2023_', 'Päivä: 10.2.2023'])(
    'the line %j dates it',
    async (line) => expect((await only(`# Roof\n\n${line}\n\n${TEXT}`)).timestamp).toBe('2023-02-10'),
  );

  test('a line that is only a date leaves no doubt', async () => {
    expect((await only(`# Roof\n\n_10 février 2023_\n\n${TEXT}`)).rules).toEqual([]);
  });

  test('its text says why, whatever its headings', async () => {
    const opened = await open({ 'adr/0001-roof.md': '# Roof\n\n## Status\n\nAccepted\n\n## Notes\n\nIt leaks.' });
    expect(opened.savepoints).toMatchObject([{ context: null }]);
    expect(JSON.stringify(opened.findings)).not.toContain('no-context');
  });

  test('a number may follow "Nr.", and a year may be short', async () => {
    const read = await only(record('Nr. 007: Dach', 'Approved by vote on 3/25/21', ''), 'nr.-007-dach.md');
    expect(read).toMatchObject({ number: 7, headline: 'Dach', timestamp: '2021-03-25' });
  });

  test.each([
    '**Status:** Rejected | **Date:** 2024-03-01 | **Review:** 2025-01-01',
    '**Status**: Rejected **Date**: 2024-03-01',
    'Status: Rejected, Date: 2024-03-01',
    '| Status | Date | Author |\n|--|--|--|\n| Rejected | 2024-03-01 | Ann |',
    '| Status | Date |\n|--|--|\n| Rejected | 2024-03-01 |',
    '| Status | Rejected |\n|--|--|\n| Date | 2024-03-01 |',
    '**Status**\n\nRejected\n\n**Date**\n\n2024-03-01',
    'Date: 2024-03-01\n\n## Status\n\n- [ ] Proposed\n- [x] Rejected\n- [ ] Superseded',
    '## Changelog\n\n- 2024-05-01: Turned down\n- 2024-03-01: Draft\n\n## 1. Status\n\n❌ Rejected',
    '**Status:** Abgelehnt\n**Datum:** 1. März 2024',
    '- Statut : Rejetée\n- Date : 1er mars 2024',
    '- Estado: Rechazado\n- Fecha: 1 de marzo de 2024',
    '- Situação: Rejeitada\n- Data: 1º de março de 2024',
    '- 状态：已拒绝\n- 日期：2024年3月1日',
    '## ステータス\n\n却下\n\n## 日付\n\n2024/03/01',
    'Status: Proposed → Rejected\nDate: March 1st, 2024 (revised 2025-01-01)',
    'Status: Rejected\nDate: 01.03.24',
  ])('are read from %j', async (fields) => {
    expect(await only(`# Tin roof\n\n${fields}\n\n${TEXT}`)).toMatchObject({
      status: 'rejected',
      timestamp: '2024-03-01',
      rules: [],
    });
  });

  test.each([
    ['# 7 Tin roof', 'Tin roof'],
    ['# Garden Club - GC-ADR-0007 - Tin, not slate', 'Tin, not slate'],
    ['# Garden Club - Architecture Decision Record\n\n## What', 'Tin roof'],
    ['# ADR - Tin roof', 'Tin roof'],
    ['# ADR #007：Tin roof', 'Tin roof'],
    ['7. Tin, not slate', 'Tin, not slate'],
    ['# ADR 7\n\n## Title\n\nTin, not slate', 'Tin, not slate'],
    ['# 3 sheets of tin', '3 sheets of tin'],
    ['# Context menus', 'Context menus'],
    ['', 'Tin roof'],
  ])('%j gives the title %j', async (heading, headline) => {
    expect(await only(`${heading}\n\n${TEXT}`)).toMatchObject({ headline, number: 7 });
  });

  test.each([
    ['Accepted.\n\nProposes a cheaper way.', 'standing'],
    ['Reverted by the spring meeting.', 'deprecated'],
    ['Accepted\n\nRejected options are listed below.', 'standing'],
    ["<adr-status status='rejected'></adr-status>", 'rejected'],
    ['<Badge type="tip" text="Deprecated" />', 'deprecated'],
    ['[![A badge](https://badges.example/badge/ADR/approved/green/)](README.md)', 'standing'],
    ['<img src="https://badges.example/badge/status-on_hold-grey">', 'proposed'],
    ['![](https://badges.example/badge/Decided-not--accepted-red)', 'rejected'],
    ['![Rejected](https://badges.example/badge/adr-done-red)', 'rejected'],
    ['承認待ち', 'proposed'],
    ['承認済み', 'standing'],
  ])('the status %j is %s', async (written, status) => {
    expect(await only(record('Roof', written))).toMatchObject({ status, rules: [] });
  });

  test.each([
    ['Accepted', 'March , 2024'],
    ['Accepted (March 2024)', ''],
  ])('%j and %j give the first of the month, and say so', async (status, date) => {
    expect(await only(record('Roof', status, date))).toMatchObject({
      timestamp: '2024-03-01',
      rules: ['inexact-record-date'],
    });
  });

  test('that are not understood get a warning', async () => {
    const { timestamp, rules } = await only(record('Roof', 'Simmering', 'last spring'));
    expect([timestamp, rules.sort()]).toEqual([null, ['unknown-record-date', 'unknown-record-status']]);
  });

  test.each([
    ['Decided: 5 March', 'Accepted'],
    ['Created: March 5th', 'Accepted'],
    ['Päivä: 5 March', 'Accepted'],
    ['## Changelog\n\n- 3月5日: 草案', 'Accepted'],
    ['', 'Accepted on March 5'],
  ])('a day with no year in %j or %j gets a warning', async (line, status) => {
    const read = await only(`# Roof\n\n${line}\n\n## Status\n\n${status}\n\n${TEXT}`);
    expect(read).toMatchObject({ timestamp: null, rules: ['unknown-record-date'] });
  });

  test.each([
    ['Approved: 2023-02-10', []],
    ['Data: 10 de fevereiro de 2023', []],
    ['Päivä: 10.2.2023', ['inexact-record-date']],
    ['Last updated: 2023-02-10', ['inexact-record-date']],
  ])('%j dates it on a long line too, and says so if that is a guess', async (opening, rules) => {
    const line = `${opening}, in the meeting of the whole garden club, after the second look at all of the roofs`;
    expect(await only(`# Roof\n\n${line}\n\n${TEXT}`)).toMatchObject({ timestamp: '2023-02-10', rules });
  });

  test.each([
    ['23/02/2017', '2017-06-05'],
    ['02/23/2017', '2017-05-06'],
    ['2017-02-23', null],
  ])('beside %s, 05/06/2017 is %s', async (neighbour, day) => {
    const { savepoints, findings } = await open({
      'adr/1-a.md': record('Roof', 'Accepted', neighbour),
      'adr/2-b.md': record('Door', 'Accepted', '05/06/2017'),
    });
    expect([savepoints[1].timestamp, findings.length]).toEqual([day, day ? 0 : 1]);
  });
});

describe('one record replaces another', () => {
  const statusOfOld = async (old, later) => {
    const files = { 'adr/0001-old.md': record('Roof', old), 'adr/0002-new.md': record('Door', later, '2024-04-01') };
    const [first, second] = (await open(files)).savepoints;
    return [first.status, second.links.some(({ type, basis }) => type === 'revises' && basis === 'stated')];
  };

  test.each([
    ['Accepted', 'Accepted. Supersedes ADR 0001.'],
    ['Accepted', 'Accepted (supersedes ADR-1)'],
    ['Accepted', 'Accepted\n\nThis decision\nsupersedes the decision in ADR 1.'],
    ['Accepted', 'Accepted\n\n## Supersedes\n\n- [Roof](0001-old.md)'],
    ['Accepted\n\nOverridden by [Door](0002-new.md)', 'Accepted'],
    ['Ersetzt durch ADR-0002', 'Akzeptiert'],
    ['Akzeptiert', 'Akzeptiert, ersetzt ADR-0001'],
    ['Remplacé par ADR-0002', 'Accepté'],
    ['Aceptado', 'Aceptado. Reemplaza a ADR-0001'],
    ['Substituída pela ADR-0002', 'Aceita'],
    ['已被 ADR-0002 取代', '已接受'],
    ['ADR-0002 により置き換え', '承認'],
    ['承認', '承認（ADR-0001 を置き換える）'],
  ])('where they say %j and %j', async (old, later) => {
    expect(await statusOfOld(old, later)).toEqual(['superseded', true]);
  });

  test.each([
    ['Accepted', 'Accepted. Supersedes the path rule of ADR 0001; the rest still holds.'],
    ['Accepted', "Accepted. Supersedes ADR 0001's path rule."],
    ['Accepted', 'Accepted. Supersedes the old book, and keeps to ADR 0001.'],
    ['Accepted', 'Accepted. It neither amends nor supersedes ADR 0001.'],
    ['Accepted', 'Accepted. Supersedes [a thread](https://example.org/issues/1).'],
    ['Accepted. May be superseded by ADR 0002.', 'Accepted'],
    ['Superseded in part by ADR 0002', 'Accepted'],
    ['Teilweise ersetzt durch ADR-0002', 'Akzeptiert'],
  ])('but not where they say %j and %j', async (old, later) => {
    expect(await statusOfOld(old, later)).toEqual(['standing', false]);
  });

  test('also if the old one has the later date, and the list stays in order of date', async () => {
    const archive = await open({
      'shed/docs/adr/0001-old.md': record('Roof', 'Accepted', '2024-09-01'),
      'shed/docs/adr/0002-new.md': record('Door', 'Accepted. Supersedes ADR 1.', '2024-04-01'),
    });
    expect([archive.savepoints, archive.findings]).toMatchObject([
      [
        { headline: 'Door', status: 'standing' },
        { headline: 'Roof', status: 'superseded' },
      ],
      [],
    ]);
    expect(await archive.brief('shed')).toMatch(/## Replaced\s+.*ADR 1: Roof/);
  });

  test('by their dates, if each claims to replace the other', async () => {
    expect(await statusOfOld('Supersedes ADR 2', 'Supersedes ADR 1')).toEqual(['superseded', true]);
  });

  test('but not by a number that two have', async () => {
    const { savepoints, findings } = await open({
      'adr/0014-a.md': record('Roof'),
      'adr/0014-b.md': record('Door'),
      'adr/0015-c.md': `---\nsupersedes: 0014\n---\n${record('Window')}`,
    });
    expect(savepoints.flatMap(({ links }) => links)).toEqual([]);
    expect(findings.map((one) => [fileOf(one), one.rule])).toEqual([['0015-c.md', 'broken-reference']]);
  });

  test('only from its own date, in the brief and on the trail', async () => {
    const files = {
      'shed/docs/adr/0001-a.md': record('Roof', 'Superseded by ADR 2', '2020-01-01'),
      'shed/docs/adr/0002-b.md': record('Door', 'Accepted', '2024-01-01'),
      'shed/docs/adr/0003-c.md': record('Window', 'Proposed', '2025-01-01'),
    };
    const archive = await open(files);
    expect(await archive.brief('shed', { asOf: '2021' })).toMatch(/## Decisions that stand\s+.*ADR 1: Roof/);
    expect(await archive.brief('shed', { asOf: '2024' })).toMatch(/## Replaced\s+.*ADR 1: Roof/);
    expect(await archive.brief('shed', { asOf: 'ADR 3' })).toContain('So is that record, which is proposed.');

    const settings = resolveSettings({ sources: [folderWith(files)], records: ['adr'], cache: false });
    const chart = readChart(chartData((await readSnapshot(settings, 'none')).trail, 'UTC'));
    const statuses = ['2021-01-01', '2024-01-01'].map((day) => standpointOf(chart, day).statusOf(chart.points[0]));
    expect(statuses).toEqual(['standing', 'superseded']);
  });
});

describe("a record's project", () => {
  const FILES = { 'work/shed/.git/HEAD': '', 'work/shed/src/adr/0001-a.md': record('1 Roof') };

  test.each([
    [FILES, 'work/shed/src/adr', 'shed'],
    [FILES, '', 'shed'],
    [{ 'barn/security/001-a.md': record('Roof') }, 'barn', 'barn'],
    [{ 'work/architecture/adr/001-a.md': record('Roof') }, 'work/architecture', 'architecture'],
  ])('is its repository, or else its source (%#)', async (files, source, project) => {
    expect((await open(files, source)).savepoints).toMatchObject([{ project }]);
  });

  test.each([
    [{ exclude: ['src'] }, []],
    [{ exclude: ['shed'] }, []],
    [{ include: ['src'] }, ['src']],
    [{ aliases: { src: 'Garden' } }, ['Garden']],
  ])('still obeys %j', async (projects, expected) => {
    const folder = folderWith({ ...FILES, 'savepoint-trail.config.json': JSON.stringify({ projects }) });
    const config = join(folder, 'savepoint-trail.config.json');
    const { savepoints } = await openArchive({ config, sources: [folder], records: ['adr'], cache: false });
    expect(savepoints.map(({ project }) => project)).toEqual(expected);
  });
});

describe("a record's number", () => {
  const files = (date) => ({
    ...Object.fromEntries(
      ['Roof', 'Door', 'Window', 'Floor', 'Gutter'].map((title, at) => [
        `shed/docs/adr/00${at + 22}-a.md`,
        record(title, 'Accepted\n\nSee ADR 25, ADR 25 and ADR-0025.', date),
      ]),
    ),
  });

  test.each(['2024-03-01', ''])('orders records dated %j', async (date) => {
    const brief = await (await open(files(date))).brief('shed', { asOf: 'ADR 24' });
    expect(brief.match(/ADR \d+(?=: )/g)).toEqual(['ADR 24', 'ADR 23', 'ADR 22']);
  });

  test.each(['ADR 25', 'adr-0025', '0025'])('%s names it', async (name) => {
    const tag = `<Savepoint\n  timestamp:2025-01-01\n  supersedes:${name}\n  # Lay stone.\n/>`;
    const archive = await open({ ...files('2024-03-01'), 'notes.md': tag });
    expect(await archive.get(name)).toMatchObject({ headline: 'Floor', status: 'superseded' });
    expect((await archive.search(name)).savepoints[0]).toMatchObject({ number: 25 });
  });
});

test.each([
  ['Switch off the water pump before a frost.', true],
  ['This builds on Water pump.', false],
  ['It replaces the water pump record.', false],
  ['As "water pump" explains.', false],
  ['- water pump', false],
  ['This follows from Water\npump.', false],
  ['It replaces our choice of a\nwater pump.', false],
])("%j keeps the words of a withheld record's short title: %s", async (sentence, isKept) => {
  const { savepoints } = await open({
    'adr/0001-a.md': `---\nprivate: true\n---\n${record('Water pump')}`,
    'adr/0002-b.md': `${record('Heating')}\n${sentence}\n`,
  });
  expect(savepoints.map(({ body }) => /water\s+pump/i.test(body))).toEqual([isKept]);
});
