import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import type { TrailSources } from '../../archive/settings.js';
import type { Conversation, Message } from '../../chats/types.js';
import type { Place } from '../../common/finding.js';
import type { Savepoint } from '../../trail/types.js';
import type { TagFields } from '../add/new-tag.js';
import type { Snapshot } from '../snapshot.js';

/** A place in a chat that deserves a savepoint and has none. */
export interface Moment {
  message: Message;
  /** The words that show it. Its tag goes below them. */
  sentence: Span;
  /** What the owner is shown of them, if not the words as they stand. */
  quote?: string;
  /** An earlier message that its headline draws on, and that must therefore not be withheld. */
  basis?: Message | undefined;
  headline: string;
  fields?: TagFields;
  /** How it was found, which its page says once it is kept. */
  reason: string;
  /** For a model's proposal, the key by which its stored answer names the message. */
  answerKey?: string | undefined;
  isByRule?: boolean;
  /** Set when it only proposes a context for the savepoint with this id. */
  explains?: string | undefined;
}

/** A moment, with the tag that it would get. None of it is masked. */
export interface Candidate extends Moment {
  id: string;
  tag: string;
  conversation: Conversation;
  /** The files among which it was found, and what binds them. */
  found: TrailSources['found'];
}

export interface Suggestion extends Place {
  savepoint: Savepoint;
  reason: string;
  /** Masked. */
  quote: string;
  candidate: Candidate;
}

export interface Suggestions {
  /** Newest first. */
  list: Suggestion[];
  /** Holds their excerpts. */
  snapshot: Snapshot;
}
