// Worker threads run only from compiled code, and only for an archive that is large enough to be worth them.
import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { generateArchive } from '../bench/archive/generate.js';
import { succeed } from '../support/cli.js';
import { folderWith } from '../support/files.js';

const COUNT_WORKERS = `--import=data:text/javascript,process.on('worker',()=>console.error('worker'))`;

test('an archive that is shared between threads gives exactly its savepoints, and the same from the cache', async () => {
  const folder = folderWith();
  const expected = await generateArchive(folder, { savepoints: 60, noisy: true, notes: 1000, logs: 400 });
  const list = () => succeed(['list', '--format', 'json', folder], { env: { NODE_OPTIONS: COUNT_WORKERS } });

  const first = await list();
  expect(JSON.parse(first.stdout).savepoints).toMatchObject(expected);
  expect(/^worker$/m.test(first.stderr)).toBe(availableParallelism() > 1);

  const second = await list();
  expect(second.stdout).toBe(first.stdout);
  expect(second.stderr).not.toMatch(/^worker$/m);
});
