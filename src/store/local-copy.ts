// The local configuration is ignored by git, so `git clean -x` deletes the only copy of the owner's secret words.
import { join } from 'node:path';
import { LOCAL_FILE } from '../common/paths.js';
import { contentOf, replaceFile } from '../common/writing.js';
import { createStore, storesOf } from './location.js';

const NAME = 'local-configuration.json';

export function localCopyIn(root: string): string {
  return join(storesOf(root)[0], NAME);
}

export function copyLocalFile(root: string): void {
  const content = contentOf(join(root, LOCAL_FILE));
  if (content && !contentOf(localCopyIn(root))?.equals(content)) replaceFile(join(createStore(root), NAME), content);
}
