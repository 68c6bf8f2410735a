import { expect, test, vi } from 'vitest';
import { optionsInClone } from '../../../src/config/sample.js';
import { folderWith, writeFiles } from '../../support/files.js';

const { clone } = await vi.hoisted(async () => {
  const files = await import('../../support/files.js');
  return { clone: files.folderWith({ 'content/sample/a.md': '' }) };
});
vi.mock('../../../src/common/paths.js', async (original) => ({ ...(await original()), packageRoot: clone }));

test('a clone shows the sample in full until it has files or settings of its own, which a review choice is not', () => {
  expect(optionsInClone(clone)).toMatchObject({ context: 'full', description: expect.stringContaining('invented') });
  writeFiles(clone, { 'content/mine.md': '' });
  expect(optionsInClone(clone)).toEqual({ exclude: ['content/sample/**'] });
  writeFiles(clone, { 'savepoint-trail.config.json': { hide: ['an-id'] } });
  expect(optionsInClone(clone)).toEqual({ exclude: ['content/sample/**'] });
  writeFiles(clone, { 'savepoint-trail.config.json': { title: 'Mine' } });
  expect(optionsInClone(clone)).toBeUndefined();
});

test('a folder that only looks like a clone is not one', () => {
  expect(optionsInClone(folderWith({ 'content/sample/a.md': '' }))).toBeUndefined();
});
