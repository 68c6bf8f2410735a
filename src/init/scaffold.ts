import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isInside, packageRoot, withForwardSlashes } from '../common/paths.js';
import { appendBlock } from '../common/writing.js';
import { ADDED_NOTE } from '../config/default-sources.js';
import { CONFIG_FILE, sourcesListedIn } from '../config/file.js';
import { isOwnClone, SAMPLE_GLOB } from '../config/sample.js';
import type { Config } from '../config/schema.js';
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
    mask: [],
  };
  const recipe = RECIPES[host](build);
  const files: Record<string, string | (() => Buffer)> = {
    [CONFIG_FILE]: `${JSON.stringify(config, null, 2)}\n`,
    [ADDED_NOTE]: '',
    ...recipe.files,
    ...(isClone ? {} : { [TARBALL]: packSelf, 'content/.gitkeep': '', '.gitignore': ignoreFile(folder) }),
    [SCHEMA]: () => readFileSync(join(packageRoot, 'lib/config.schema.json')),
  };

  const outcomes = [
    ...Object.entries(files).map(([name, content]) => createFile(folder, name, content)),
    mergeIntoFile(folder, '.gitattributes', withUnionMerge),
  ];
  return { outcomes, build, nextStep: recipe.nextStep };
}

/** The host reads only what was collected or added, so the notes and logs in this folder need never be committed. */
function ignoreFile(folder: string): string {
  const names = sourcesListedIn(folder)
    .filter((path) => isInside(path, folder))
    .map((path) => withForwardSlashes(relative(folder, path)))
    .filter((name) => !/^(?:content|\.savepoints|)(?:\/|$)/.test(name));
  const literal = (name: string) => `/${name.replace(/[\\*?[]/g, '\\$&')}`;
  return `${['dist/', 'node_modules/', ...names.map(literal)].join('\n')}\n`;
}

/** Two machines both add lines to the collected file, and git is told to keep both sides. */
function withUnionMerge(attributes: string): string {
  return /collected\.jsonl\s.*merge=/.test(attributes)
    ? attributes
    : appendBlock(attributes, 'collected.jsonl merge=union');
}
