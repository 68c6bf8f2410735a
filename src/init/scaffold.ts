import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, TrailError } from '../common/errors.js';
import { packageRoot } from '../common/paths.js';
import { CONFIG_FILE } from '../config/file.js';
import { SAMPLE_GLOB } from '../config/sample.js';
import type { Config } from '../config/schema.js';
import { packSelf } from './pack.js';
import { type Host, RECIPES } from './recipes.js';

const TARBALL = 'vendor/savepoint-trail.tgz';
const SCHEMA = 'vendor/savepoint-trail.schema.json';

/** Writes what a folder needs to be built by a host, and leaves every file that is already there. */
export function scaffold(folder: string, host: Host, context: Config['context']) {
  // A clone of this project builds with its own code, and must not publish its sample.
  const isClone = realpathSync(folder) === realpathSync(packageRoot);
  const build = isClone ? 'npm run build -- content' : `npx --yes --package ./${TARBALL} savepoint-trail build content`;
  const config: Config = {
    $schema: `./${SCHEMA}`,
    title: 'Savepoint trail',
    sources: ['content'],
    exclude: isClone ? [SAMPLE_GLOB] : [],
    context,
    hide: [],
    mask: [],
  };
  const recipe = RECIPES[host](build);
  const files: Record<string, string | (() => Buffer)> = {
    [CONFIG_FILE]: `${JSON.stringify(config, null, 2)}\n`,
    ...recipe.files,
    ...(isClone ? {} : { [TARBALL]: packSelf, 'content/.gitkeep': '', '.gitignore': 'dist/\nnode_modules/\n' }),
    [SCHEMA]: () => readFileSync(join(packageRoot, 'lib/config.schema.json')),
  };

  const kept = Object.keys(files).filter((name) => existsSync(join(folder, name)));
  const missing = Object.entries(files).filter(([name]) => !kept.includes(name));
  for (const [name, content] of missing) writeNew(folder, name, typeof content === 'string' ? content : content());
  return { written: missing.map(([name]) => name), kept, build, nextStep: recipe.nextStep };
}

function writeNew(folder: string, name: string, content: string | Buffer): void {
  try {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { flag: 'wx' });
  } catch (error) {
    throw new TrailError(
      `${name} could not be written (${errorCode(error)}).`,
      'Run this in a folder that you may write to.',
    );
  }
}
