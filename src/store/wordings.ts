// The owner's own words for suggestions that are not kept yet. Those are not published, so their words are not committed.
import { join } from 'node:path';
import { z } from 'zod';
import { TrailError } from '../common/errors.js';
import { displayPath } from '../common/paths.js';
import { contentOf } from '../common/writing.js';
import { parseStored, STORE_VERSION } from './format.js';
import { createStore, storesOf } from './location.js';

const FILE = 'wordings.json';
const fileSchema = z.object({ wordings: z.record(z.string(), z.record(z.string(), z.string())) });

/** The fields that were changed, by a suggestion's id. */
export type Wordings = z.infer<typeof fileSchema>['wordings'];

export function readWordings(root: string): Wordings {
  return Object.assign(
    {},
    ...storesOf(root)
      .toReversed()
      .map((store) => wordingsIn(join(store, FILE))),
  );
}

/** The file as it should be with these. An empty value takes a change back. */
export function wordingsFileWith(root: string, ids: string[], fields: Record<string, string>) {
  const wordings = readWordings(root);
  for (const id of ids)
    wordings[id] = Object.fromEntries(
      Object.entries({ ...wordings[id], ...fields }).filter(([, value]) => value.trim()),
    );
  return {
    path: join(createStore(root), FILE),
    text: `${JSON.stringify({ version: STORE_VERSION, wordings }, null, 2)}\n`,
  };
}

function wordingsIn(path: string): Wordings {
  const content = contentOf(path);
  const wordings = content ? fileSchema.safeParse(parseStored(content.toString(), path)).data?.wordings : {};
  if (wordings) return wordings;
  throw new TrailError(
    `${displayPath(path)} is damaged.`,
    'Mend it, or delete it to lose your rewording of suggestions.',
  );
}
