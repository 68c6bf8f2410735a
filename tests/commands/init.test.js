import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { succeed } from '../support/cli.js';
import { folderWith, projectRoot, readTree } from '../support/files.js';

test.each([
  ['github', '.github/workflows/savepoint-trail.yml'],
  ['netlify', 'netlify.toml'],
  ['cloudflare', 'wrangler.toml'],
])('for %s it writes %s, which builds content/ with the committed package', async (host, recipe) => {
  const cwd = folderWith();
  const { stderr } = await succeed(['init', '--deploy', host], { cwd });
  const files = readTree(cwd);
  expect(files[recipe]).toContain('--package ./vendor/savepoint-trail.tgz savepoint-trail build content');
  expect(files['vendor/savepoint-trail.tgz']).toContain('package/lib/src/cli/main.js');
  expect(files['vendor/savepoint-trail.tgz']).not.toContain(projectRoot);
  expect(stderr).toContain('private repository is usually public');
  await succeed(['list'], { cwd });
});

test('it overwrites nothing', async () => {
  const mine = {
    'savepoint-trail.config.json': '{"title":"Mine"}',
    '.gitignore': 'mine',
    'vendor/savepoint-trail.tgz': 'mine',
  };
  const cwd = folderWith({ ...mine, '.gitattributes': '* text=auto' });
  await succeed(['init'], { cwd });
  const { stdout } = await succeed(['init'], { cwd });
  const files = readTree(cwd);
  expect(files).toMatchObject(mine);
  expect(files['.gitattributes']).toBe('* text=auto\n\ncollected.jsonl merge=union\n');
  expect(stdout).toContain('Kept savepoint-trail.config.json');
  expect(parse(files['.github/workflows/savepoint-trail.yml']).permissions.pages).toBe('write');
});
