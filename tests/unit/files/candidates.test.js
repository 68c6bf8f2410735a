import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { searchFiles } from '../../../src/files/candidates.js';
import { findFiles } from '../../../src/files/find.js';
import { tag } from '../../support/archive.js';
import { folderWith } from '../../support/files.js';

const TAG = tag('Tin roof.');
const WORTH_OPENING = {
  'notes/a.md': TAG,
  'notes/.hidden/b.txt': TAG,
  'notes/large.md': `${'Words.\n'.repeat(1_300_000)}${TAG}`,
  'notes/page.html': '<p>&#60;&#83;a&#118;e&#112;oint',
  'notes/export.zip': 'Damaged.',
  'notes/wide.md': Buffer.from(`\ufeff${TAG}`, 'utf16le'),
  'notes/adr/0001-tin.md': '# Tin\n\n## Decision\n\nTin.',
  'named.md': TAG,
};

test.each([
  ['a whole folder', []],
  ['the paths that an exclusion leaves', ['n1.md']],
])('a search of %s finds the same files', async (_, exclude) => {
  const others = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`notes/n${at + 1}.md`, 'No savepoint.']));
  const root = folderWith({ ...WORTH_OPENING, ...others, 'elsewhere/c.md': TAG });
  symlinkSync(join(root, 'elsewhere'), join(root, 'notes/link'), 'junction');
  const found = await findFiles({ root, paths: [join(root, 'notes'), join(root, 'named.md')], exclude });
  const batches = await Promise.all(await searchFiles(found.files, found, ['adr']));

  const hits = batches.flatMap(({ hits }) => [...hits]).map((path) => relative(root, path));
  expect(hits.sort()).toEqual([...Object.keys(WORTH_OPENING), 'notes/link/c.md'].map((name) => join(name)).sort());
  expect(batches.flatMap(({ batch }) => batch)).toHaveLength(found.files.length);
});
