import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { linesAt } from '../../../src/chats/origin.js';
import { projectOfFolder } from '../../../src/chats/project.js';
import { folderWith } from '../../support/files.js';
import { findingsOf, headlinesOf, read, readFolder, tag, tagsOf, textsOf } from '../../support/sources.js';

const escaped = (text) => text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');

describe('notes', () => {
  test('a note is one message that holds the whole file', async () => {
    const text = `---\nproject: atlas\n---\n\nFirst.\n\n${tag()}\n`;
    const sources = await read({ 'a.md': text, 'quiet.md': 'A savepoint is a place.' });
    expect(sources).toMatchObject({ filesRead: 2, bytesRead: text.length + 23, findings: [] });
    expect(sources.conversations).toMatchObject([
      { format: 'markdown', project: 'atlas', draft: false, messages: [{ role: 'note', text, time: null }] },
    ]);
    expect(tagsOf(sources)).toMatchObject([{ line: 7 }]);
  });

  test.each([
    'draft: true',
    'Draft: "yes"',
    'status: Draft',
    'status:\n  - draft',
    'publish: false',
    'a: [\npublish: no',
  ])('%j in front matter makes a draft of a note and of a chat', async (field) => {
    const frontMatter = `---\n${field}\n---\n`;
    const { conversations } = await read({
      'a.md': frontMatter + tag(),
      'b.md': `${frontMatter}user: Hi\nassistant:\n${tag()}`,
    });
    expect(conversations).toMatchObject([{ draft: true }, { draft: true }]);
  });

  test('version 1.0 front matter and checkpoints are found without the word', async () => {
    const { conversations } = await read({
      'old.md': '---\ncategory: design\ntimestamp: 2025-04-04T09:00:00Z\n---\nUse one grid.\n',
      'post.md': '---\ntitle: A post\ncategory: design\ntimestamp: 2025-04-04T09:00:00Z\n---\nWords.\n',
      'story.txt': 'Revision: one\nAccepted\u00a0timeline: they left.\n',
      'work/.savepoints/a.md': '---\ntitle: A grid\ncategory: design\ndate: 2025-04-04\n---\nUse one grid.\n',
    });
    expect(conversations.map(({ format, project }) => [format, project])).toEqual([
      ['markdown', null],
      ['text', null],
      ['markdown', 'work'],
    ]);
  });

  test.each(['a.MD', 'a.mdx', 'a.txt', 'README', 'Café notes 3.2', '.savepoints/a.v3'])('%s is read', async (name) => {
    expect(headlinesOf(await read({ [name]: tag() }))).toEqual(['Use one grid.']);
  });

  test('a note may open like JSON', async () => {
    const sources = await read({ 'a.md': `{"a": 1} is the setting.\n\n${tag()}` });
    expect([headlinesOf(sources), sources.findings]).toEqual([['Use one grid.'], []]);
  });

  test('another kind of file is reported, and read when it is named', async () => {
    const folder = folderWith({
      'a.py': `"""\n${tag()}\n"""`,
      'b.java': 'List<Savepoint> all;',
      'c.png': `\0\0\0\0${tag()}`,
    });
    expect(findingsOf(await readFolder(folder), folder)).toEqual(['unknown-file-type a.py:2']);
    const named = await readFolder(folder, { paths: [folder, join(folder, 'a.py')] });
    expect([headlinesOf(named), named.findings]).toEqual([['Use one grid.'], []]);
  });
});

describe('chats saved as text', () => {
  test('labels in a fence, in a comment or of another style start no message', async () => {
    const reply = `\`\`\`\n**User:** a\n\`\`\`\n<!--\n**User:** b\n-->\nuser: c\n\n${tag()}`;
    const { conversations } = await read({ 'a.md': `**User:** Hi\n\n**Assistant:** See:\n${reply}` });
    expect(conversations.map(textsOf)).toEqual([['Hi', `See:\n${reply}`]]);
  });

  test('a fence that never closes does not swallow the chat', async () => {
    const { conversations } = await read({ 'a.txt': `You said:\n\`\`\`\nHi\nChatGPT said:\n${tag()}` });
    expect(conversations[0].messages.map(({ role }) => role)).toEqual(['user', 'assistant']);
  });

  test('one speaker does not make a chat', async () => {
    const { conversations } = await read({ 'a.md': `user: admin\n\n${tag()}` });
    expect(conversations[0].messages).toMatchObject([{ role: 'note' }]);
  });

  test('a tag above the first label is kept', async () => {
    const sources = await read({ 'a.md': `${tag('Above.')}\n\nUser: Hi\nAssistant:\n${tag('Below.')}` });
    expect(tagsOf(sources)).toMatchObject([
      { headline: 'Above.', line: 1 },
      { headline: 'Below.', line: 11 },
    ]);
  });
});

describe('saved pages', () => {
  const textOfPage = async (html) => textsOf((await read({ 'a.html': html })).conversations[0])[0];

  test('become text that is shaped like Markdown', async () => {
    const html = `<h2>Caf&eacute; <em>notes</em></h2>\n  <ul>\n <li>One <code>a</code></li>\n <li>Two</li></ul>
      <pre><code class="language-xml">${escaped(tag())}\n</code></pre><p>After.</p>`;
    expect(await textOfPage(html)).toBe(`## Café notes\n\n- One \`a\`\n- Two\n\n\`\`\`xml\n${tag()}\n\`\`\`\n\nAfter.`);
  });

  test.each([
    ['raw', `<p>Before.</p>\n${tag('Use a > b.')}`],
    ['in a paragraph', `<p>Before.</p>\n<p>${escaped(tag('Use a > b.'))}</p>`],
    [
      'with a line to each element',
      `<p>Before.</p>\n<pre>${escaped(tag('Use a > b.')).replace(/.+/g, '<div>$&</div>').replaceAll('\n', '')}</pre>`,
    ],
    [
      'with a letter to each element',
      `<p>Before.</p>\n<pre>${tag('Use a > b.').replace(/./g, (letter) => `<i>&#${letter.charCodeAt(0)};</i>`)}</pre>`,
    ],
    ['under deep nesting', `${'<div>'.repeat(50_000)}\n${escaped(tag('Use a > b.'))}`],
  ])('give a tag that is %s', async (_, html) => {
    expect(tagsOf(await read({ 'a.html': html }))).toEqual([{ headline: 'Use a > b.', line: 2, inComment: false }]);
  });

  test('keep a comment with a tag, so that it is withheld', async () => {
    expect(tagsOf(await read({ 'a.html': `<p>Hi</p><!--\n${tag()}\n-->` }))).toMatchObject([
      { line: 2, inComment: true },
    ]);
  });

  test('keep lines across the pieces of a long page', async () => {
    const html = `${'<p class="filler">Words &amp; more.</p>\n'.repeat(30_000)}${tag()}`;
    expect(tagsOf(await read({ 'a.html': html }))).toMatchObject([{ line: 30_001 }]);
  });
});

describe('a working folder', () => {
  test.each([
    ['/home/dev/atlas/', 'atlas'],
    ['C:\\Users\\dev\\atlas', 'atlas'],
    ['/home/dev/app/users/api', 'api'],
    ['/p', 'p'],
    [join(homedir(), 'atlas'), 'atlas'],
  ])('%s is the project %s', (folder, project) => {
    expect(projectOfFolder(folder)).toBe(project);
  });

  test.each([
    ...['/home/dev', '/Users/dev/', '/var/home/dev', '/root', '/', '~', '.', '', homedir()],
    ...[
      'C:\\Users\\dev',
      'c:/users/dev',
      'D:\\',
      '/mnt/c/Users/dev',
      '\\\\wsl$\\Ubuntu\\home\\dev',
      'file:///home/dev',
    ],
  ])('%j is no project', (folder) => {
    expect(projectOfFolder(folder)).toBeNull();
  });
});

test('linesAt counts on from the last mark, or stays on it inside JSON', () => {
  const marks = [
    { offset: 0, line: 5 },
    { offset: 4, line: 20 },
  ];
  const lines = (origin) => linesAt({ text: 'a\nb\nc\nd', origin }, [0, 1, 2, 4, 6]);
  expect(lines({ marks, linesRunOn: true })).toEqual([5, 5, 6, 20, 21]);
  expect(lines({ marks, linesRunOn: false })).toEqual([5, 5, 5, 20, 20]);
  expect(lines({ marks: [], linesRunOn: true })).toEqual([null, null, null, null, null]);
});
