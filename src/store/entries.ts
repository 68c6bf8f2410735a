// What a trail has learnt. Users keep these, so an optional key or a new type may be added, and any other change needs
// a new version.
import { z } from 'zod';

const digest = z.string().regex(/^[0-9a-f]*$/);

/** Enough to know a savepoint again after its words or its date are corrected, and none of its words. */
export const fingerprintSchema = z.object({
  type: z.literal('fingerprint'),
  /** The configuration's word for it, such as an entry of `hide`. */
  chosen: digest,
  id: z.string(),
  /** Its source's key. */
  key: digest,
  /** Of its project, if it is in an added note. Every repository's has the same key. */
  project: digest.optional(),
  time: digest.optional(),
  day: digest.optional(),
  headline: digest.optional(),
  context: digest.optional(),
  /** One byte for each word of its headline. */
  words: digest,
  /** The tags before and after it in its source. Left out once the source has been seen without it. */
  between: z.tuple([z.string().nullable(), z.string().nullable()]).optional(),
  /** Set in place of those when it was taken from a collected copy, which does not show its neighbours. */
  isOfCopy: z.literal(true).optional(),
  /** A decision record's number, with its project and its series. */
  number: digest.optional(),
  /** Savepoints that resemble it, but stood beside it and so are not it. */
  unlike: z.array(z.string()),
  isInText: z.boolean(),
  place: z.object({ conversation: digest, message: digest, depth: z.int() }).optional(),
  /** Set for a suggestion that was hidden, and not merely dismissed. */
  hidesTalk: z.literal(true).optional(),
});

/** Enough to know a chat again when the words that gave its id have changed. */
const knownChatSchema = z.object({
  type: z.literal('chat'),
  id: digest,
  /** The id that its words gave when it was last read. */
  byWords: digest,
  file: digest,
  /** Its first prompts without their tags, and its first tags. */
  prompts: z.array(digest),
  tags: z.array(digest),
});

/** These hold no words, and may be committed. */
const sharedSchemas = [
  fingerprintSchema,
  /** A rule that has withheld something. */
  z.object({ type: z.literal('matched'), rule: digest }),
  /** Two machines each have a file of their own with this key, so neither speaks for the other's savepoints. */
  z.object({ type: z.literal('namesakes'), key: digest }),
  /** A rule that is in no committed file. */
  z.object({ type: z.literal('secret'), mark: digest }),
  /** A committed file that `init` did not write, so that a host can tell when it was left out. */
  z.object({ type: z.literal('committed'), path: z.string() }),
  /** A collected copy's file was in a folder that a host builds, so where it is missing, it has been deleted. */
  z.object({ type: z.literal('of-host'), key: digest }),
  /** A withdrawn savepoint that the owner has kept all the same. */
  z.object({ type: z.literal('restored'), id: z.string() }),
] as const;

export const entrySchema = z.discriminatedUnion('type', [
  ...sharedSchemas,
  knownChatSchema,
  /** A secret rule that this file on this machine has held, so its absence from that file is the owner's doing. */
  z.object({ type: z.literal('known-secret'), mark: digest, file: z.string() }),
  /** The file that a collected copy came from. */
  z.object({ type: z.literal('source'), key: digest, path: z.string() }),
  /** What a collected copy's note last said of it, which holds after the note is deleted. */
  z.object({ type: z.literal('copy'), id: z.string(), key: digest, is: z.enum(['present', 'withdrawn', 'private']) }),
  /** A note that `add --into` wrote to. */
  z.object({ type: z.literal('note'), path: z.string() }),
  /** A file of the trail that `collect --into` wrote. */
  z.object({ type: z.literal('collected'), path: z.string() }),
  /** A worktree, whose chats are still the repository's when it has been removed. */
  z.object({ type: z.literal('worktree'), path: z.string() }),
  /** A place where the trail has been. Unlike a `path`, it does not move with the trail. */
  z.object({ type: z.literal('folder'), folder: z.string() }),
  /** The name that the repository's project keeps, whatever its folder is called. */
  z.object({ type: z.literal('project'), name: z.string() }),
  /** A further configuration that `collect` was given. */
  z.object({ type: z.literal('configuration'), path: z.string() }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type Fingerprint = z.infer<typeof fingerprintSchema>;
export type KnownChat = z.infer<typeof knownChatSchema>;

export function entriesOf<Type extends Entry['type']>(state: Entry[], type: Type): Extract<Entry, { type: Type }>[] {
  return state.filter((entry): entry is Extract<Entry, { type: Type }> => entry.type === type);
}

/** One of each entry. A later one replaces an earlier one about the same thing. */
export function latestOf(entries: Entry[]): Entry[] {
  return latestOfParsed(entries.map((entry) => entrySchema.parse(entry)));
}

/** For entries that the schema gave, whose keys are therefore in its order. */
export function latestOfParsed(entries: Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [subjectOf(entry), entry])).values()];
}

function subjectOf(entry: Entry): string {
  if (entry.type === 'fingerprint') return [entry.type, entry.chosen, entry.id, entry.key].join();
  if (entry.type === 'chat') return [entry.type, entry.id].join();
  if (entry.type === 'copy') return [entry.type, entry.id, entry.key].join();
  return entry.type === 'source' ? [entry.type, entry.key].join() : JSON.stringify(entry);
}
