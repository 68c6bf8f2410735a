import { recordSchema, type SavepointRecord } from '../record.js';
import type { Span } from '../text/spans.js';
import { type TagRule, tagRules } from './rules.js';
import type { Problem } from './types.js';

/** What a candidate turned out to be. Without a record, its problems say why it was passed over. */
export interface Verdict extends Span {
  record: SavepointRecord | null;
  problems: Problem[];
}

export function problem(rule: TagRule, { start, end }: Span, message: string = tagRules[rule].message): Problem {
  return { rule, message, start, end };
}

export function passedOver(rule: TagRule, span: Span): Verdict {
  return { start: span.start, end: span.end, record: null, problems: [problem(rule, span)] };
}

export function accepted(record: SavepointRecord, span: Span, problems: Problem[]): Verdict {
  // The record itself is kept because zod's copy would lose an extra field named `__proto__`.
  if (!recordSchema.safeParse(record).success) return passedOver('unreadable-tag', span);
  return { start: span.start, end: span.end, record, problems };
}
