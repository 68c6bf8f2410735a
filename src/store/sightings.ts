// The savepoints that commands have shown from files that people edit, as checksums.
import { join } from 'node:path';
import { z } from 'zod';
import { attempt } from '../common/errors.js';
import { contentOf, replaceFile } from '../common/writing.js';
import { fingerprintSchema } from './entries.js';
import { readStored, storedText } from './format.js';
import { createStore, storedPaths } from './location.js';

const FILE = 'sightings.json';

const sightingSchema = fingerprintSchema
  .pick({ id: true, key: true, time: true, day: true, headline: true, context: true, words: true })
  .extend({
    /** The ids before and after it in its file. */
    beside: z.tuple([z.string().nullable(), z.string().nullable()]),
    /** The readings in which it was first and last seen. Only one that finds something new counts up. */
    first: z.int(),
    last: z.int(),
  });
const fileSchema = z.object({ sightings: z.array(sightingSchema) });

export type Sighting = z.infer<typeof sightingSchema>;

/** A damaged file counts as empty, since the next reading fills it again. */
export function readSightings(root: string): Sighting[] {
  const files = storedPaths(root, FILE).map((path) => attempt(() => readStored(path, fileSchema, '')));
  return files.findLast(Boolean)?.sightings ?? [];
}

export function saveSightings(root: string, sightings: Sighting[]): void {
  const [path, text] = [join(createStore(root), FILE), storedText({ sightings })];
  if (contentOf(path)?.toString() !== text) replaceFile(path, text);
}
