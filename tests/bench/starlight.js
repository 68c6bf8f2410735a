// The baseline for `build`: a general site generator, given 1,000 finished pages.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, writeFiles } from '../support/files.js';
import { seededRandom } from './archive/random.js';
import { VOCABULARY } from './archive/words.js';
import { measure } from './measure.js';

const STARLIGHT = '@astrojs/starlight@0.43.1';
const PAGES = 1000;
const PAGE_BYTES = 2400;

export function installStarlight(folder) {
  if (existsSync(join(folder, 'node_modules/@astrojs/starlight'))) return;
  const { dependencies } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
  const random = seededRandom(4);
  const pages = Array.from({ length: PAGES }, (_, index) => [`src/content/docs/page-${index}.md`, page(random, index)]);
  writeFiles(folder, {
    ...Object.fromEntries(pages),
    'package.json': { type: 'module', private: true },
    'build.mjs': "import { build } from 'astro'; await build({ logLevel: 'error' });",
    'astro.config.mjs': `import starlight from '@astrojs/starlight';
      export default { integrations: [starlight({ title: 'Baseline', sidebar: [] })] };`,
    'src/content.config.ts': `import { defineCollection } from 'astro:content';
      import { docsLoader } from '@astrojs/starlight/loaders';
      import { docsSchema } from '@astrojs/starlight/schema';
      export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
  });
  execSync(`npm install --no-audit --loglevel=error astro@${dependencies.astro} ${STARLIGHT}`, { cwd: folder });
}

export function buildStarlight(folder) {
  for (const cache of ['dist', '.astro', 'node_modules/.astro', 'node_modules/.vite']) {
    rmSync(join(folder, cache), { recursive: true, force: true });
  }
  return measure(process.execPath, ['build.mjs'], { cwd: folder, env: { ASTRO_TELEMETRY_DISABLED: '1' } });
}

function page(random, index) {
  let text = `---\ntitle: Page ${index}\n---\n`;
  while (text.length < PAGE_BYTES) text += `\n${random.times(20, 30, () => random.pick(VOCABULARY)).join(' ')}.\n`;
  return text;
}
