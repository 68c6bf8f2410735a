import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { contentOf, replaceFile } from '../common/writing.js';
import { textOfFile } from '../files/text.js';

/** What `init` did to one file. */
export interface Outcome {
  name: string;
  action: 'wrote' | 'updated' | 'kept' | 'removed';
}

/** Writes a file that is not there yet. */
export function createFile(folder: string, name: string, content: string): Outcome {
  if (existsSync(join(folder, name))) return { name, action: 'kept' };
  replaceFile(join(folder, name), content);
  return { name, action: 'wrote' };
}

export function removeIfEmpty(folder: string, name: string): Outcome[] {
  if (contentOf(join(folder, name))?.length !== 0) return [];
  rmSync(join(folder, name));
  return [{ name, action: 'removed' }];
}

/** Writes a file that only `init` changes. */
export function writeFile(folder: string, name: string, content: string | Buffer): Outcome {
  const before = contentOf(join(folder, name));
  if (before?.equals(Buffer.from(content))) return { name, action: 'kept' };
  replaceFile(join(folder, name), content);
  return { name, action: before ? 'updated' : 'wrote' };
}

/** A file's name, and what to make of its text, which is empty for a new file. A file that is left empty is removed. */
export type Merge = [name: string, merge: (text: string) => string];

export function mergeIntoFile(folder: string, ...merge: Merge): Outcome {
  return mergeIntoFiles(folder, [merge])[0] as Outcome;
}

/** No file is written unless all can be merged. */
export function mergeIntoFiles(folder: string, merges: Merge[]): Outcome[] {
  const texts = new Map<string, string>();
  for (const [name, merge] of merges) texts.set(name, merge(texts.get(name) ?? textOf(folder, name)));
  return [...texts].map(([name, text]) => {
    const path = join(folder, name);
    if (text === textOf(folder, name)) return { name, action: 'kept' };
    const action = text === '' ? 'removed' : existsSync(path) ? 'updated' : 'wrote';
    if (text === '') rmSync(path);
    else replaceFile(path, text);
    return { name, action };
  });
}

export function textOf(folder: string, name: string): string {
  return textOfFile(join(folder, name));
}
