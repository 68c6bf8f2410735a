// It installs every development dependency again, so it needs the network, and runs only with TEST_GIT_INSTALL=1.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { tag } from '../support/archive.js';
import { folderWith, projectRoot, readTree } from '../support/files.js';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** A repository of the files as they are now, so that a change is tested before it is committed. */
function repositoryOfCheckout() {
  const folder = folderWith();
  for (const name of readdirSync(projectRoot).filter((name) => !['.git', 'node_modules', 'lib'].includes(name))) {
    cpSync(join(projectRoot, name), join(folder, name), { recursive: true });
  }
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.org',
    'commit',
    '--no-gpg-sign',
    '-m',
    'All',
  );
  return folder;
}

test.runIf(process.env.TEST_GIT_INSTALL)(
  'an install from a git URL compiles the package, and builds a site',
  () => {
    const cwd = folderWith({ 'package.json': { private: true }, 'notes/a.md': tag('Use one grid.') });
    run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', `git+${pathToFileURL(repositoryOfCheckout())}`);
    run(cwd, 'npx', '--no-install', 'savepoint-trail', 'build', 'notes');
    expect(readTree(join(cwd, 'dist'))['index.html']).toContain('Use one grid.');
  },
  600_000,
);
