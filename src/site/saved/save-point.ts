// The format of My Save Points, in storage and in an exported file. Every later release must still read version 1.
import * as z from 'zod/mini';
import { parseJson } from '../../common/json.js';

export const MAX_NAME = 200;
export const MAX_NOTE = 2000;

const FORMAT = 'savepoint-trail/save-points';
const VERSION = 1;

/** Ids become parts of URLs and of storage keys. */
const id = z.string().check(z.regex(/^[\w-]{1,64}$/));

const positionSchema = z.object({
  conversation: id,
  message: id,
  depth: z.int().check(z.positive()),
  /** False when its branch had already been left. */
  kept: z.boolean(),
  /** The siblings chosen at its last forks, deepest first. They find the branch when the message is not listed. */
  takes: z.array(id),
});

const savePointSchema = z
  .object({
    id,
    name: z.string().check(z.regex(/\S/), z.maxLength(MAX_NAME)),
    note: z.string().check(z.maxLength(MAX_NOTE)),
    created: z.iso.datetime(),
    /** The author's savepoint on whose page it was made. */
    savepoint: z.nullable(id),
    position: z.nullable(positionSchema),
  })
  .check(z.refine(({ savepoint, position }) => savepoint !== null || position !== null, { path: ['position'] }));

const envelopeSchema = z.object({ format: z.literal(FORMAT), version: z.int().check(z.positive()) });
const contentSchema = z.object({ savePoints: z.array(savePointSchema) });

export type SavedPosition = z.infer<typeof positionSchema>;
export type SavePoint = z.infer<typeof savePointSchema>;
export type SavedPlace = Pick<SavePoint, 'savepoint' | 'position'>;
export type NameAndNote = Pick<SavePoint, 'name' | 'note'>;

/** Its message is written for the reader. */
export class SavePointError extends Error {}

export function writeSavePoints(savePoints: SavePoint[], indent = 0): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, savePoints }, null, indent);
}

/** Gives all of them, or throws the reason why not. */
export function readSavePoints(text: string): SavePoint[] {
  const value = parseJson(text);
  if (value === undefined)
    throw new SavePointError('It is not JSON, or it was cut short. Choose a file that Export wrote.');
  const envelope = envelopeSchema.safeParse(value);
  if (!envelope.success) throw new SavePointError('It is not a file of Save Points. Choose one that Export wrote.');
  const { version } = envelope.data;
  if (version > VERSION) {
    throw new SavePointError(`It is in version ${version} of the format, and this site reads version ${VERSION}.`);
  }
  const content = contentSchema.safeParse(value);
  if (!content.success) throw new SavePointError(faultAt(content.error.issues[0]?.path ?? []));
  return content.data.savePoints;
}

function faultAt([, index, ...field]: PropertyKey[]): string {
  if (typeof index !== 'number') return 'It has no list of Save Points.';
  const subject = `Save Point ${index + 1}`;
  return field.length > 0 ? `${subject} has a missing or wrong “${field.join('.')}”.` : `${subject} is not an object.`;
}
