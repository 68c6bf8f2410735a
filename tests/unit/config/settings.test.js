import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveSettings, rootOf } from '../../../src/config/settings.js';
import { folderWith } from '../../support/files.js';

const withConfig = (config, options = {}) =>
  resolveSettings({ sources: ['.'], ...options }, folderWith({ 'savepoint-trail.config.json': config }));

test('paths are relative to the file, and ~ is the home folder', () => {
  const folder = folderWith({ 'site/trail.json': { sources: ['../notes', '~/logs'], customCss: 'look.css' } });
  expect(resolveSettings({ config: 'site/trail.json' }, folder)).toMatchObject({
    paths: [join(folder, 'notes'), join(homedir(), 'logs')],
    customCss: [join(folder, 'site/look.css')],
  });
});

test('falls back to content/, and otherwise says what to pass', () => {
  const folder = folderWith({ 'content/a.md': '' });
  expect(resolveSettings({}, folder).paths).toEqual([join(folder, 'content')]);
  expect(() => resolveSettings({}, folderWith())).toThrow('Pass the files or folders');
});

test('options win, but what withholds adds up', () => {
  const config = { title: 'File', context: 'full', hide: ['a'], projects: { include: ['x'], exclude: ['y'] } };
  const options = { title: 'Flag', context: 'none', hide: ['b'], projects: { include: ['w'], exclude: ['z'] } };
  expect(withConfig(config, options)).toMatchObject({
    title: 'Flag',
    context: 'none',
    hide: ['a', 'b'],
    projects: { include: ['x'], exclude: ['y', 'z'] },
    onlyProjects: ['w'],
  });
});

test.each([
  [{ base: 'a/b' }, '/a/b/'],
  [{ base: '/a/b/' }, '/a/b/'],
  [{ base: '' }, '/'],
  [{ site: 'https://example.org/trail' }, '/trail/'],
])('%j is served under %s', (config, base) => {
  expect(withConfig(config).base).toBe(base);
});

test('a base is encoded for URLs, once', () => {
  expect(['/my notes/é', '/my%20notes/%C3%A9/'].map((base) => rootOf(base, '/x/'))).toEqual(
    Array(2).fill('/my%20notes/%C3%A9/x/'),
  );
});

test.each([
  [{ hdie: [] }, '"hdie" is not a setting. Did you mean "hide"?'],
  [{ projects: { exlude: [] } }, '"projects.exlude" is not a setting. Did you mean "exclude"?'],
  [{ projects: { assign: [{ project: 'x' }] } }, 'a rule needs a "path", a "title" or an "id"'],
  [{ edits: { a: { headlin: 'x' } } }, '"edits.a.headlin" is not a setting. Did you mean "headline"?'],
  [{ hide: 'abc' }, '"hide" is "abc": expected array'],
  [{ timezone: 'Mars/Olympus' }, '"timezone" is "Mars/Olympus": expected a time zone'],
  [{ base: '../up' }, '"base" is "../up": expected a path'],
  [{ sourceUrl: 'javascript:{path}' }, '"sourceUrl" is "javascript:{path}": expected an address'],
  ['{\n"title": "x",\n}', 'savepoint-trail.config.json:3: this is not valid JSON.'],
  ['{\n"hide": ["a",],\n"title": "x"\n}', 'savepoint-trail.config.json:2: this is not valid JSON.'],
  ['{\n"hide": ["a"],\n"title": "{",\n"hide": []\n}', ':4: the key "hide" is given twice, on lines 2 and 4.'],
  ['{"projects": {"exclude": ["a"],\n"\\u0065xclude": []}}', 'is given twice, on lines 1 and 2.'],
  [{ 'projects.exclude': [] }, 'is written as { "projects": { "exclude": … } }.'],
])('%j is refused', (config, message) => {
  expect(() => withConfig(config)).toThrow(message);
});

test.each([
  ['a byte order mark', Buffer.from('\ufeff{"title":"Café"}')],
  ['UTF-16', Buffer.from('\ufeff{"title":"Café"}', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeff{"title":"Café"}', 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('{"title":"Café"}', 'latin1')],
])('reads a file with %s', (_, bytes) => {
  expect(withConfig(bytes).title).toBe('Café');
});
