import type { SavepointRecord } from '../record.js';
import type { Span } from '../text/spans.js';
import type { TagRule } from './rules.js';

/** A departure from the protocol, or the reason a candidate was passed over. It never quotes the text. */
export interface Problem extends Span {
  rule: TagRule;
  message: string;
}

export interface FoundTag extends Span {
  record: SavepointRecord;
  /** The headline with its emphasis marks, from which an id is made. */
  writtenHeadline: string;
  /** The tag together with its code fence when the fence holds nothing else; otherwise the tag's own span. */
  outer: Span;
  /** A tag inside a comment is read only so that it can be withheld. */
  inComment: boolean;
  /** True for a tag that is marked private or is in a comment. */
  withheld: boolean;
  problems: Problem[];
}

export interface Scan {
  /** In order, and never overlapping. */
  tags: FoundTag[];
  /** Candidates that are not savepoints, or that had to be refused. */
  skipped: Problem[];
}
