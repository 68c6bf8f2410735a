import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { lastBuildIn } from '../../../src/build/last-build.js';
import { folderWith, readTree, writeFiles } from '../../support/files.js';

const SHELL = { title: 'Birds' };
const viewWith = (headline) => ({ mentions: new Map([['one', { headline }]]) });

let out;
let cacheHome;

beforeEach(async () => {
  cacheHome = folderWith();
  vi.stubEnv('XDG_CACHE_HOME', cacheHome);
  out = folderWith();
  await build('first page');
});

/** Writes one page, which is `text` if it has to be rendered. */
async function build(text, { view = viewWith('Heron'), shell = SHELL } = {}) {
  const last = lastBuildIn(out, shell);
  writeFiles(out, { 'a.html': String(await last.reuseOr('a.html', view, async () => text)) });
  last.save();
  return readFileSync(join(out, 'a.html'), 'utf8');
}

test('a page whose view is the same is reused, build after build', async () => {
  expect([await build('second page'), await build('third page')]).toEqual(['first page', 'first page']);
});

test.each([
  ['its view', { view: viewWith('Egret') }],
  ['the shell', { shell: { title: 'Fish' } }],
])('a page is rendered again when %s changes', async (_, change) => {
  expect(await build('second page', change)).toBe('second page');
});

test('a page that somebody changed is rendered again', async () => {
  writeFiles(out, { 'a.html': 'first page, with a banner' });
  expect(await build('second page')).toBe('second page');
});

test('the cache holds none of the text', () => {
  const cached = JSON.stringify(readTree(cacheHome));
  expect(cached).toContain('value');
  expect(cached).not.toMatch(/first page|Heron/);
});
