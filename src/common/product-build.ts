import { statSync } from 'node:fs';
import { join } from 'node:path';
import { once } from './memoize.js';
import { packageRoot, readPackage } from './paths.js';

/**
 * Changes whenever this code is upgraded, installed or compiled, each of which makes `lib` anew. It is the same for the
 * command and the library.
 */
export const productBuild = once(() => {
  const compiled = statSync(join(packageRoot, 'lib'), { throwIfNoEntry: false })?.ctimeMs;
  return `${readPackage().version} ${compiled} ${process.version}`;
});
