import { expect, test, vi } from 'vitest';
import { buildArchive } from '../../../src/archive/build.js';
import { claudeLog, tag } from '../../support/archive.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { headlinesOf, loadFolder } from '../../support/pipeline.js';
import { settle } from '../../support/sources.js';

vi.mock('../../../src/archive/build.js', { spy: true });

const folder = folderWith({
  'a.md': tag('Ask Contoso.', { id: 'first', project: 'one', timestamp: '2026-01-01' }),
  'b.jsonl': claudeLog(['Why?', tag('Second.', { id: 'second' })]),
});
await settle(folder);

test.each([
  [{}],
  [{ context: 'none' }],
  [{ hide: ['first'] }],
  [{ mask: ['contoso'] }],
  [{ since: '2026-02' }],
  [{ until: '2026-02' }],
  [{ sourceUrl: 'https://example.org/{path}' }],
  [{ projects: { exclude: ['one'] } }],
  [{ links: [{ from: 'second', to: 'first', type: 'revises' }] }],
])('with %j, a cached archive is used and is the same as a fresh one', async (options) => {
  const { archive, trail } = await loadFolder(folder, options);
  for (const builds of [1, 0]) {
    vi.mocked(buildArchive).mockClear();
    expect(await loadFolder(folder, { ...options, cache: true })).toMatchObject({ archive, trail });
    expect(buildArchive).toHaveBeenCalledTimes(builds);
  }
});

test('a cached archive does not outlive an edit', async () => {
  await loadFolder(folder, { cache: true });
  writeFiles(folder, { 'a.md': tag('Ask Contoso.', { publish: 'false' }) });
  await settle(folder);
  expect(headlinesOf(await loadFolder(folder, { cache: true }))).toEqual(['Second.']);
});
