import { z } from 'zod';

const optionalText = z.string().nullable();

/** What one tag or checkpoint says, as written. Nothing here comes from its file, its message or a configuration. */
export const recordSchema = z.object({
  kind: z.enum(['savepoint', 'checkpoint']),
  /** For a checkpoint, its revision name. */
  headline: z.string().min(1),
  /** True for a label made from other fields because the tag has no text. Such a label is never hashed. */
  headlineIsDerived: z.boolean(),
  body: optionalText,
  context: optionalText,
  /** UTC to the second (`2026-10-09T21:14:00Z`), or a date alone. */
  timestamp: z.union([z.iso.datetime({ precision: 0 }), z.iso.date()]).nullable(),
  /** True for a time written without a zone, which is ordered as UTC and shown as written. */
  timestampIsZoneless: z.boolean(),
  project: optionalText,
  category: optionalText,
  function: optionalText,
  keywords: z.array(z.string()),
  importance: optionalText,
  confidence: optionalText,
  influence: optionalText,
  protocolVersion: optionalText,
  /** The tag's `id:` field. */
  name: optionalText,
  supersedes: optionalText,
  publish: z.boolean(),
  extra: z.record(z.string(), z.string()),
  /** A checkpoint's labelled lines in order, after its `Revision:` line. Empty for a tag. */
  lines: z.array(z.object({ label: z.string(), value: z.string() })),
});

export type SavepointRecord = z.infer<typeof recordSchema>;
