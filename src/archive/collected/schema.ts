// The collected file is something users keep. An optional key may be added, and is written only where it has a
// value. Any other change needs a new version, and a migration from every old one.
import { z } from 'zod';
import { recordSchema } from '../../../plugins/remark-savepoint/record.js';
import { KEY } from '../../store/originals.js';
import { ID_PATTERN } from '../ids.js';
import { CONTEXT_LEVELS, EDITABLE_FIELDS, LINK_TYPES } from '../settings.js';
import type { PublishedConversation } from '../types.js';

export const HEADER = { savepointTrail: 'collected', version: 1 } as const;
export const headerSchema = z.object({
  savepointTrail: z.literal(HEADER.savepointTrail),
  version: z.int().positive(),
  /** The keys under which the store of the machine that wrote them has what was taken out. */
  stored: z.array(z.string().regex(new RegExp(`^${KEY.source}$`))).optional(),
});

const savepointId = z.string().regex(ID_PATTERN);
const digest = z.string().regex(/^[0-9a-f]{10,64}$/);
const time = z.iso.datetime().nullable();

const occurrenceSchema = z.object({
  format: z.string(),
  /** Tells this source from others without naming it. */
  key: digest,
  url: z.url({ protocol: /^https?$/ }).nullable(),
  conversation: digest,
  message: digest,
  /** Null in a note. */
  depth: z.int().positive().nullable(),
  /** How many tags come before this one in its message or note. */
  ordinal: z.int().nonnegative(),
  kept: z.boolean(),
  /** Set where an assistant added the savepoint, whose tag is in a note. */
  isCall: z.literal(true).optional(),
  time,
  fileDate: z.iso.date().nullable(),
  /** Of the names of its chat's working folder and those above it, so that excluding one of them covers it. */
  folderDigests: z.array(z.string()).optional(),
  /** The same for each private folder that its chat was held in. It is published only while the owner keeps them. */
  privateFolders: z.array(z.array(z.string())).optional(),
  /** How much text around this occurrence the file holds. */
  context: z.enum(CONTEXT_LEVELS),
});

const imageSchema = z.object({
  /** As the record's text has it, without percent escapes. */
  address: z.string(),
  type: z.enum(['png', 'jpeg', 'gif', 'webp', 'svg']),
  width: z.int().positive().optional(),
  height: z.int().positive().optional(),
  /** An SVG's text, or any other's bytes in base64. */
  data: z.string(),
});

const savepointSchema = z.object({
  type: z.literal('savepoint'),
  id: savepointId,
  formerIds: z.array(savepointId).optional(),
  record: recordSchema,
  edited: z.array(z.enum(EDITABLE_FIELDS)).optional(),
  projectFrom: z.enum(['tag', 'rule', 'source']).nullable(),
  links: z.array(
    z.object({
      to: savepointId.nullable(),
      type: z.enum(LINK_TYPES),
      via: z.enum(['supersedes', 'influence', 'configuration']),
    }),
  ),
  replacedByUnpublished: z.boolean(),
  /** How the original tag departed from the protocol, so that the audit knows when the tag is gone. */
  departures: z.array(z.object({ rule: z.string(), message: z.string() })),
  /** Its occurrences, under the name that version 1 gave them. */
  tellings: z.array(occurrenceSchema).min(1),
  /** The pictures that a decision record shows. */
  images: z.array(imageSchema).optional(),
});

const conversationSchema = z.object({
  type: z.literal('conversation'),
  id: digest,
  kind: z.enum(['chat', 'passage']),
  format: z.string(),
  title: z.string().nullable(),
  head: digest,
});

const partSchema = z.union([
  z.object({ text: z.string() }),
  z.object({ savepoint: savepointId }),
  z.object({ gap: z.literal(true), fence: z.string().optional() }),
]);

const messageSchema = z.object({
  type: z.literal('message'),
  conversation: digest,
  id: digest,
  parent: digest.nullable(),
  depth: z.int().positive(),
  kept: z.boolean(),
  role: z.enum(['user', 'assistant', 'note']).nullable(),
  time,
  parts: z.array(partSchema).nullable(),
});

export const lineSchema = z.discriminatedUnion('type', [savepointSchema, conversationSchema, messageSchema]);

export type StoredOccurrence = z.infer<typeof occurrenceSchema>;
export type StoredImage = z.infer<typeof imageSchema>;
export type CollectedSavepoint = z.infer<typeof savepointSchema>;
export type CollectedLine = z.infer<typeof lineSchema>;

export interface Collected {
  /** As written, without the empty ones. */
  lines: string[];
  /** The keys in its header. */
  stored: string[];
  /** Where git's first mark of a conflict is, if the file has any. */
  conflictLine: number | null;
  savepoints: { savepoint: CollectedSavepoint; line: number }[];
  conversations: { conversation: PublishedConversation; line: number }[];
}
