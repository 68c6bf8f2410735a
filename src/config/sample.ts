import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../common/paths.js';
import { configFilesIn, readConfig } from './file.js';
import { type Options, REVIEW_KEYS } from './schema.js';

const content = join(packageRoot, 'content');
const sample = join(content, 'sample');

export const SAMPLE_GLOB = 'content/sample/**';

/** These go together: full context is safe only because the sources are invented. */
export const sampleOptions: Options = {
  sources: [sample],
  records: ['adr'],
  title: 'Field notes',
  description: 'An invented sample: a year of decisions, dug out of notes and AI chats.',
  context: 'full',
};

/**
 * What a command with no paths and no configuration reads in a clone of this project: the sample, until the user
 * puts files of their own into content/, and from then on only those. Undefined in any other folder.
 */
export function optionsInClone(folder: string): Options | undefined {
  if (!isOwnClone(folder) || !existsSync(sample) || hasOwnSettings(folder)) return undefined;
  const hasOwnFiles = readdirSync(content).some((name) => name !== 'sample' && name !== '.DS_Store');
  return hasOwnFiles ? { exclude: [SAMPLE_GLOB] } : sampleOptions;
}

export function isOwnClone(folder: string): boolean {
  return realpathSync(folder) === realpathSync(packageRoot);
}

/** Trying the review page on the sample writes a configuration, and that must not change what is read. */
function hasOwnSettings(folder: string): boolean {
  return Object.keys(readConfig(...configFilesIn(folder))).some((key) => !REVIEW_KEYS.some((known) => known === key));
}
