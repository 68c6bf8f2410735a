import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { summariseSite } from '../../../src/core/summary.js';
import { findingsInOneLine } from '../../../src/reports/findings-summary.js';
import { writeZip } from '../../bench/archive/zip.js';
import { folderWith } from '../../support/files.js';
import { claudeCode, line } from '../../support/logs.js';
import { loadFiles, loadFolder } from '../../support/pipeline.js';
import { findingsOf, headlinesOf, read, readFolder, tag, tagsOf, textsOf } from '../../support/sources.js';

describe('old copies', () => {
  const OLD = [
    ...[
      '.trash',
      '.Trash-1000/files',
      '$RECYCLE.BIN/S-1',
      '#recycle',
      'logseq/.recycle',
      'logseq/bak/pages',
      'logseq/version-files',
      '.stversions',
      '.history/notes',
      '.sync/Archive',
      '.dropbox.cache',
      'files_versions',
      '.ipynb_checkpoints',
      'Novel.scriv/Snapshots',
    ].map((folder) => `${folder}/a.md`),
    ...[
      'a.md~',
      '#a.org#',
      'a.md.bak',
      'a.bak.md',
      'a.md.orig',
      '.a.md.swp',
      'a.md.~2~',
      '._a.md',
      'a_BACKUP_1234.md',
      'a.jsonl.old',
    ],
    ...[
      'a (conflicted copy 2026-03-01).md',
      "a (Sam's conflicted copy).md",
      'a.sync-conflict-20260301-120000-ABCDEFG.md',
      'a_conflict-20260301-120000.md',
      'a [conflicted].md',
      'a (SFConflict sam 2026).md',
      'a.md.conflict1',
      'old.backup.md',
      'old [Conflict].md',
      'User/History/-1a2b3c4d/Ab3d.md',
      'a-DESKTOP-4K2J9QX.md',
      'a (# Edit conflict 2026-03-01 x #).md',
    ],
  ];
  const LIVE = [
    'backups/a.md',
    'history/a.md',
    '.specstory/history/a.md',
    'conflict.md',
    'old.md',
    'trash day.md',
    'a 2.md',
    'merge (conflict resolution).md',
    'my-desktop-machine.md',
    'knowledge_base_2026.md',
    'nas_backup_2026.md',
    'nas.backup.md',
    'border-conflict-1962.md',
    '1962_conflict.md',
    'Act 2 (conflict).md',
    'user/history/a.md',
    'recycler/a.md',
    'agent-tools/a.md',
    'lab/tool-results/a.md',
    'tool-outputs/a.md',
  ];
  const notes = (names) => Object.fromEntries(names.map((name) => [name, tag(name.replace(/\W/g, ' ').trim())]));

  test('are counted and not read, and their look-alikes are read', async () => {
    const folder = folderWith({ ...notes([...OLD, ...LIVE]), '.trash/quiet.md': 'No tag.' });
    const sources = await readFolder(folder);
    expect(findingsOf(sources, folder).sort()).toEqual(OLD.map((name) => `old-copy ${name}`).sort());
    expect([sources.conversations.length, sources.filesRead]).toEqual([LIVE.length, LIVE.length]);
  });

  test("are named in the summary, as is a file that was taken for a tool's", async () => {
    const snapshot = await loadFiles(notes(['a.md', '.trash/b.md', 'tool-results/toolu_1.md']));
    const line = /^Passed over 2 files that may hold a tag: .*b\.md, .*toolu_1\.md\./;
    expect(summariseSite(snapshot, 'Built')).toContainEqual(expect.stringMatching(line));
    expect(findingsInOneLine(snapshot.archive.findings)).toMatch(line);
  });

  test.each([
    ['.trash/vault', 'a.md', 1],
    ['.claude/file-history/vault', 'a.md', 1],
    ['.claude/projects/p/s/tool-results/vault', 'a.md', 1],
    ['.claude/file-history', 'a.md', 0],
    ['.claude/projects', 'p/s/tool-results/a.md', 0],
    ['.cursor/projects', 'p/agent-tools/a.md', 0],
    ['.cursor/projects', 'p/terminals/1.txt', 0],
  ])('are not made by a folder above the source, nor is machinery: %s, %s', async (source, name, count) => {
    const folder = folderWith(notes([`${source}/${name}`]));
    expect(headlinesOf(await readFolder(join(folder, source)))).toHaveLength(count);
  });

  test('are read when they are passed themselves', async () => {
    const folder = folderWith(notes(['a.md.bak', '.trash/b.md']));
    const sources = await readFolder(folder, { paths: [folder, join(folder, 'a.md.bak'), join(folder, '.trash')] });
    expect([headlinesOf(sources), sources.findings]).toEqual([['a md bak', 'trash b md'], []]);
  });

  test('are not read from a zip, or as part of a live log', async () => {
    const folder = folderWith({
      'a.jsonl': claudeCode(line('u1 a1*')),
      '.trash/b.jsonl': claudeCode(line('u1 a1 u2')),
    });
    await writeZip(join(folder, 'vault.zip'), [
      ['.trash/a.md', [tag()]],
      ['.trash/quiet.md', ['No tag.']],
    ]);
    const sources = await readFolder(folder);
    expect([sources.conversations.map(({ messages }) => messages.length), findingsOf(sources)]).toEqual([
      [2],
      ['old-copy'],
    ]);
  });
});

describe('an exclude', () => {
  const files = { 'notes/a.md': tag('Kept.'), 'notes/old (2024)/deep/b.md': tag('PRIVATE') };

  test.each([
    '~/notes/old*',
    '~\\notes\\old (2024)',
    '/old (2024)',
    '/notes/old*/',
    'notes\\old*\\deep',
    '.\\notes\\old*',
    'old (2024)',
  ])('%s leaves its files out', async (glob) => {
    const root = folderWith(files);
    for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, root);
    expect(homedir()).toBe(root);
    const sources = await readFolder(join(root, 'notes'), { root, exclude: [glob] });
    vi.unstubAllEnvs();
    expect([headlinesOf(sources), sources.findings]).toEqual([['Kept.'], []]);
  });

  test('that matches nothing is a warning, unless it names an empty folder or one that is never read', async () => {
    const root = folderWith(files);
    mkdirSync(join(root, 'empty'));
    const { archive } = await loadFolder(root, {
      exclude: ['letters', 'tmp', 'empty', '**/node_modules/**'],
    });
    expect(archive.savepoints).toHaveLength(2);
    expect(archive.findings.map(({ severity, message }) => `${severity}: ${message}`)).toEqual(
      ['letters', 'tmp'].map((glob) => `warning: The exclude "${glob}" matches no file.`),
    );
  });
});

describe('a worktree', () => {
  const inFolder = (cwd) => ({ 'a.jsonl': claudeCode([['a1*', null, 0, { cwd }]]) });

  test.each([
    '/home/dev/atlas/.claude/worktrees/otter',
    '/home/dev/atlas/.claude/worktrees/otter/src',
    'C:\\code\\atlas\\.worktrees\\otter',
    '/home/dev/atlas.worktrees/otter',
    '/Users/dev/.cursor/worktrees/atlas/otter',
    '/Users/dev/.codex/worktrees/1a2b/atlas',
    '/Users/dev/conductor/workspaces/atlas/otter',
  ])('at %s belongs to its project', async (cwd) => {
    expect((await read(inFolder(cwd))).conversations).toMatchObject([{ project: 'atlas' }]);
  });

  test('anywhere else is known by its link to the repository, and changes no id', async () => {
    const folder = folderWith({
      'otter/.git': 'gitdir: ../atlas/.git/worktrees/otter\n',
      'otter/.savepoints/a.md': tag(),
    });
    const both = [await read(inFolder(join(folder, 'otter'))), await readFolder(folder)];
    expect(both.flatMap(({ conversations }) => conversations)).toMatchObject(
      Array(2).fill({ project: 'atlas', projectForIds: 'otter' }),
    );
  });
});

describe('a heading of a note ends a chat in it', () => {
  const chatsOf = ({ conversations }) =>
    conversations.filter(({ messages }) => messages[0].role !== 'note').map(textsOf);

  test.each([
    ['a.md', '### '],
    ['a.org', '** '],
    ['a.adoc', '== '],
    ['a.asciidoc', '== '],
  ])('in %s', async (name, mark) => {
    const chat = (title, reply) => `${mark}${title}\n\nuser: About ${title}\nassistant: ${reply}\n\n`;
    const text = `${chat('PRIVATE', 'PRIVATE')}${chat('sheds', `Tin.\n${tag('In a chat.')}`)}${mark}Aside\n\n${tag('In the note.')}\n\n${chat('PRIVATE', 'PRIVATE')}`;
    const sources = await read({ [name]: text });
    expect(chatsOf(sources)).toEqual([['About sheds', `Tin.\n${tag('In a chat.')}`]]);
    expect(tagsOf(sources)).toMatchObject([
      { headline: 'In the note.', line: 20 },
      { headline: 'In a chat.', line: 10 },
    ]);
  });

  test.each([
    ['after the last label', `**User:** Hi\n\n**Assistant:** Hello\n\n## Health\nPRIVATE\n\n## Work\n${tag()}`, []],
    ['among jotted labels', `user: Hi\nassistant: Hello\n## Health\nPRIVATE\n## Work\nSee:\nuser: ${tag()}`, [[tag()]]],
    ['straight above a label', `You said:\nPRIVATE\nChatGPT said:\nNo\n\n### Next\n\nYou said:\n${tag()}`, [[tag()]]],
  ])('%s', async (_, text, chats) => {
    const sources = await read({ 'a.md': text });
    expect([chatsOf(sources), headlinesOf(sources)]).toEqual([chats, ['Use one grid.']]);
  });

  test("but a reply's own heading, a tag's headline and a rule do not", async () => {
    const replies = [
      'Two ways.\n\n## Tin\n\nCheap.\n---',
      `## Decided\n\n${tag().replace(/^ +/gm, '')}\n\n### Why\n\nCost.`,
    ];
    const text = `# Sheds\n\n**User:**\n\nRoof?\n\n**Assistant:**\n\n${replies[0]}\n**User:**\n\nTin.\n\n**Assistant:**\n\n${replies[1]}`;
    expect(chatsOf(await read({ 'a.md': text }))).toEqual([['Roof?', replies[0], 'Tin.', replies[1]]]);
  });

  test('and a mark of privacy anywhere in the note covers it', async () => {
    const { conversations } = await read({
      'a.md': `#private\n\n# One\nuser: Hi\nassistant: Hello\n# Two\nuser: Hi\nassistant: ${tag()}`,
    });
    expect(conversations).toMatchObject([{ draft: true }]);
  });
});
