import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroInlineConfig, AstroIntegration } from 'astro';
import { packageRoot, setUserFolder } from '../common/paths.js';
import type { Settings } from '../config/settings.js';

/**
 * Runs Astro in a temporary root that lasts as long as the process, and resolves to the output folder in it.
 * Astro resolves its own imports from the output, so the root needs node_modules and must be the working folder.
 */
export async function runAstro(
  { base, site }: Settings,
  integration: AstroIntegration,
  output: AstroInlineConfig['output'],
): Promise<string> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'savepoint-trail-')));
  process.once('exit', () => rmSync(root, { recursive: true, force: true }));
  const modules = dirname(dirname(fileURLToPath(import.meta.resolve('astro/package.json'))));
  symlinkSync(modules, join(root, 'node_modules'), 'junction');
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  process.env.NODE_ENV = 'production';

  const previous = process.cwd();
  setUserFolder(previous);
  process.chdir(root);
  try {
    const { build } = await import('astro');
    await build({
      root,
      base,
      site,
      output,
      configFile: false,
      // While one page waits for the disk, others are rendered.
      build: { concurrency: 8 },
      logLevel: 'silent',
      publicDir: join(packageRoot, 'public'),
      // Both caches default to node_modules, which is the user's.
      cacheDir: join(root, 'cache'),
      vite: { cacheDir: join(root, 'cache', 'vite'), logLevel: 'silent' },
      ...(output === 'server' ? { adapter: integration } : { integrations: [integration] }),
    });
  } finally {
    process.chdir(previous);
  }
  return join(root, 'dist');
}
