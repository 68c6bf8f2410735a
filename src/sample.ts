import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE } from './config/file.js';
import type { Options } from './config/schema.js';
import { packageRoot } from './paths.js';

const content = join(packageRoot, 'content');

/** These go together: full context is safe only because the sources are invented. */
export const sampleOptions: Options = {
  sources: [join(content, 'sample')],
  title: 'Field notes',
  description: 'An invented sample: a year of decisions, dug out of notes and AI chats.',
  context: 'full',
};

/** True in a clone of this project that nobody has put their own files or configuration into. */
export function isUntouchedClone(folder: string): boolean {
  if (realpathSync(folder) !== realpathSync(packageRoot) || !existsSync(content)) return false;
  const visible = readdirSync(content).filter((name) => name !== '.DS_Store');
  return visible.join() === 'sample' && !existsSync(join(folder, CONFIG_FILE));
}
