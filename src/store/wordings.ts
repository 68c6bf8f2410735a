// The owner's own words for suggestions that are not kept yet. Those are not published, so their words are not committed.
import { join } from 'node:path';
import { z } from 'zod';
import { contentOf, replaceFile } from '../common/writing.js';
import { readStored, storedText } from './format.js';
import { createStore, storedPaths } from './location.js';

const FILE = 'wordings.json';
const fileSchema = z.object({ wordings: z.record(z.string(), z.record(z.string(), z.string())) });

/** The fields that were changed, by a suggestion's id. An empty one was removed. */
export type Wordings = z.infer<typeof fileSchema>['wordings'];

export function readWordings(root: string): Wordings {
  return Object.assign({}, ...storedPaths(root, FILE).map(wordingsIn));
}

export function wordingsFileIn(root: string): string {
  return join(createStore(root), FILE);
}

export function textOfWordings(wordings: Wordings): string {
  const worded = Object.entries(wordings).filter(([, fields]) => Object.keys(fields).length > 0);
  return storedText({ wordings: Object.fromEntries(worded) }, 2);
}

export function forgetWordings(root: string, ids: string[]): void {
  for (const path of storedPaths(root, FILE).filter((path) => contentOf(path))) {
    const left = Object.entries(wordingsIn(path)).filter(([id]) => !ids.includes(id));
    replaceFile(path, textOfWordings(Object.fromEntries(left)));
  }
}

function wordingsIn(path: string): Wordings {
  return readStored(path, fileSchema, 'Mend it, or delete it to lose your rewording of suggestions.')?.wordings ?? {};
}
