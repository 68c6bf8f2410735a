import { expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import * as bundled from '../support/cli.js';
import { folderWith, readTree } from '../support/files.js';
import { succeed } from '../support/in-process.js';

// Every private place holds a word that starts with "canary". No output may hold one.
const text = (value) => ({ type: 'text', text: value });
const secrets = [
  `ghp_canary${'a1B2c3'.repeat(5)}`,
  'postgres://app:canaryurl@db/main',
  'Authorization: Bearer canarybearer1',
  'eyJhbGciOiJIUzI1NiJ9.canaryjwt.c2ln',
  'API_KEY=canaryenv',
  'canarymail@example.org',
  '/home/canaryhome/work',
  'CanaryListed',
].join(' ');
const withheldChat = (name, fields) =>
  claudeLog([`canary${name}before`, tag(`canary${name}`, fields), `canary${name}after`], {
    session: name,
    title: `canary${name}title`,
  });

const files = {
  'logs/-home-canarypath/main.jsonl': claudeLog(
    [
      { role: 'user', text: 'canaryskill', record: { isMeta: true } },
      {
        role: 'user',
        text: `<system-reminder>canaryreminder</system-reminder>Visible question. <!-- canarycomment --> ${secrets}`,
      },
      {
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: 'canarythinking' },
          { type: 'tool_use', id: 't', name: 'Read', input: { path: 'canaryinput' } },
        ],
      },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't', content: tag('canaryresult') }] },
      {
        role: 'user',
        content: [{ type: 'document', source: { type: 'text', data: 'canaryattachment' } }, text('See this.')],
      },
      {
        role: 'assistant',
        text: tag(`Visible headline ${secrets}`, {
          context: secrets,
          keywords: 'canarylisted',
          author: 'canarymail@example.org',
          supersedes: 'canaryflag',
        }),
      },
    ],
    { cwd: '/home/canaryuser/garden', title: `Title ${secrets}` },
  ),
  'logs/flag.jsonl': withheldChat('flag', { publish: 'false', timestamp: '2026-03-14T08:00:00Z' }),
  'logs/project.jsonl': withheldChat('project', { project: 'closed' }),
  'logs/date.jsonl': withheldChat('date', { timestamp: '2020-01-01' }),
  'logs/hidden.jsonl': withheldChat('hidden', { id: 'unlisted' }),
  'logs/neighbours.jsonl': claudeLog(
    ['canarynear', tag('Visible neighbour.'), 'canarybetween', tag('canarynext', { publish: 'no' })],
    { session: 'n' },
  ),
  'notes/canaryfilename.md': `---\nowner: canaryfront\n---\n# Open\nVisible prose. <!-- canaryaside -->\n\n${tag('Visible note.')}\n\n# Other\ncanarysection`,
  'notes/draft.md': `---\ndraft: true\n---\ncanarydraftprose\n${tag('canarydraft')}`,
  'notes/commented.md': `<!--\n${tag('canarycommented')}\n-->`,
  'savepoint-trail.config.json': {
    sources: ['logs', 'notes'],
    hide: ['unlisted'],
    mask: ['canarylisted'],
    projects: { exclude: ['closed'] },
  },
};
const canariesIn = (output) => [...new Set(JSON.stringify(output).match(/canar[yi]\w*/gi))];

test.each(['none', 'excerpt', 'full'])(
  'nothing private reaches a site or a collected file at --context %s',
  async (context) => {
    const cwd = folderWith(files);
    const flags = ['--context', context, '--since', '2026'];
    const { stderr } = await bundled.succeed(['build', ...flags, '--site', 'https://example.org'], { cwd });
    await succeed(['collect', ...flags], { cwd });

    const output = { ...readTree(`${cwd}/dist`), ...readTree(`${cwd}/content`) };
    expect(canariesIn(output)).toEqual([]);
    expect(JSON.stringify(output)).not.toContain(cwd);
    expect(output['collected.jsonl']).toContain('Visible headline');
    expect(JSON.stringify(output).includes('Visible question')).toBe(context !== 'none');
    expect(stderr).toMatch(/Withheld 7 savepoints[\s\S]*Masked \d+ values .* at logs\/-home-canarypath\/main\.jsonl:6/);
  },
);

test.each([['list'], ['search', 'visible'], ['resume', 'garden'], ['check']])(
  '%s withholds and masks in the same way',
  async (...args) => {
    const { stdout } = await succeed([...args, '--since', '2026', '--context', 'full'], { cwd: folderWith(files) });
    expect(stdout).not.toBe('');
    // The terminal shows the user their own paths.
    expect(canariesIn(stdout).filter((word) => !/path|filename/.test(word))).toEqual([]);
  },
);
