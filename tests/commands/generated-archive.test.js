import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generateArchive } from '../bench/archive/generate.js';
import { succeed } from '../support/cli.js';
import { folderWith } from '../support/files.js';

test('an archive that is searched in several batches gives exactly its savepoints, and the same from the cache', async () => {
  // Long paths fill a command line sooner.
  const folder = join(folderWith(), ...Array(3).fill('x'.repeat(200)));
  const expected = await generateArchive(folder, { savepoints: 60, noisy: true, notes: 1500, logs: 100 });
  const list = () => succeed(['list', '--format', 'json', folder]);

  const first = await list();
  expect(JSON.parse(first.stdout).savepoints).toMatchObject(expected);
  expect((await list()).stdout).toBe(first.stdout);
});
