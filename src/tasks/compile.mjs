// Compiles the package into lib/. Node does not run TypeScript inside node_modules, and dist/ is the site.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, rmSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const compiler = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));

rmSync('lib', { recursive: true, force: true });
execFileSync(process.execPath, [compiler, '--noCheck', '--allowJs', 'false', '--checkJs', 'false'], {
  stdio: 'inherit',
});

/** @param {string} path */
const isCopiedAsIs = (path) => /\.(astro|css)$/.test(path) || statSync(path).isDirectory();
for (const folder of ['src', 'plugins']) cpSync(folder, `lib/${folder}`, { recursive: true, filter: isCopiedAsIs });
if (existsSync('lib/src/cli/main.js')) chmodSync('lib/src/cli/main.js', 0o755);
