import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../common/writing.js';
import { decode } from '../files/text.js';

/** What `init` did to one file. */
export interface Outcome {
  name: string;
  action: 'wrote' | 'updated' | 'kept';
}

/** Writes a file that is not there yet. */
export function createFile(folder: string, name: string, content: string | (() => Buffer)): Outcome {
  if (existsSync(join(folder, name))) return { name, action: 'kept' };
  replaceFile(join(folder, name), typeof content === 'string' ? content : content());
  return { name, action: 'wrote' };
}

/** @param merge Takes the present text, which is empty for a new file. */
export function mergeIntoFile(folder: string, name: string, merge: (text: string) => string): Outcome {
  const path = join(folder, name);
  const before = existsSync(path) ? decode(readFileSync(path)) : undefined;
  const after = merge(before ?? '');
  if (after === before) return { name, action: 'kept' };
  replaceFile(path, after);
  return { name, action: before === undefined ? 'wrote' : 'updated' };
}
