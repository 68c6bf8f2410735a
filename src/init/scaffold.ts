import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, packageRoot } from '../common/paths.js';
import { appendBlock } from '../common/writing.js';
import { isOwnClone, SAMPLE_GLOB } from '../config/sample.js';
import type { Config } from '../config/schema.js';
import { ADDED_NOTE } from '../config/trail-files.js';
import { createFile, mergeIntoFile } from './files.js';
import { packSelf } from './pack.js';
import { type Host, RECIPES } from './recipes.js';

const TARBALL = 'vendor/savepoint-trail.tgz';
const SCHEMA = 'vendor/savepoint-trail.schema.json';

/** Writes what a folder needs to be built by a host, and overwrites nothing. */
export function scaffold(folder: string, host: Host, context: Config['context']) {
  // A clone of this project builds with its own code, and must not publish its sample.
  const isClone = isOwnClone(folder);
  const command = isClone ? 'npm run build --' : `npx --yes --package ./${TARBALL} savepoint-trail build`;
  const build = `${command} content ${ADDED_NOTE}`;
  const config: Config = {
    $schema: `./${SCHEMA}`,
    title: 'Savepoint trail',
    sources: ['content'],
    exclude: isClone ? [SAMPLE_GLOB] : [],
    context,
    hide: [],
  };
  const recipe = RECIPES[host](build);
  const files: Record<string, string | (() => Buffer)> = {
    [CONFIG_FILE]: `${JSON.stringify(config, null, 2)}\n`,
    [ADDED_NOTE]: '',
    ...recipe.files,
    ...(isClone ? {} : { [TARBALL]: packSelf, 'content/.gitkeep': '' }),
    [SCHEMA]: () => readFileSync(join(packageRoot, 'lib/config.schema.json')),
  };

  const outcomes = [
    ...Object.entries(files).map(([name, content]) => createFile(folder, name, content)),
    mergeIntoFile(folder, '.gitattributes', withUnionMerge),
  ];
  return { outcomes, build, nextStep: recipe.nextStep };
}

/** Two machines both add lines to the collected file, and git is told to keep both sides. */
function withUnionMerge(attributes: string): string {
  return /collected\.jsonl\s.*merge=/.test(attributes)
    ? attributes
    : appendBlock(attributes, 'collected.jsonl merge=union');
}
