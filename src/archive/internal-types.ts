// What passes between the archive's own steps. None of it is masked or selected, so none of it leaves this folder.
import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import type { Finding, Place } from '../common/finding.js';
import type { CollectedSavepoint, StoredOccurrence } from './collected/schema.js';
import type { ContextLevel, EditableField } from './settings.js';
import type { ArchivedSavepoint, Part, PublishedConversation, PublishedMessage } from './types.js';

export interface ParsedMessage extends PublishedMessage {
  place: Place;
  /** Its text in a collected file, when it is there as well as in a log. */
  collectedParts?: Part[] | null;
}

/** A chat, or one section of a note. */
export interface ParsedConversation extends Omit<PublishedConversation, 'messages'> {
  messages: ParsedMessage[];
  collectedTitle?: string | null;
}

/** One occurrence of a savepoint: a tag in a live file, or the collected file's memory of one. */
export interface Occurrence extends Omit<StoredOccurrence, 'context'> {
  id: string;
  formerIds: string[];
  /** For a record that has another's title and date, the id that it would share with that one. */
  namesakeOf?: string | undefined;
  /** The conversations that a release had it in, if those were others. */
  formerConversations?: string[] | undefined;
  /** What the configuration still calls it, from before its words or its date were corrected. */
  correctedFrom?: string[];
  /** With the owner's edits. */
  record: SavepointRecord;
  edited: EditableField[];
  /** The record as it was before this run's edits, if it has any. */
  unedited?: SavepointRecord;
  place: Place;
  /** The project to fall back on when neither the tag nor a rule gives one. */
  fallback: Pick<ArchivedSavepoint, 'project' | 'projectFrom'>;
  /** The names of its chat's working folder and of those above it. A collected one has only their digests. */
  folders: string[];
  /** For a collected one, the file that it came from, if this machine knows. */
  sourcePath?: string;
  title: string | null;
  /** The author said so: with a mark in the tag or its note, with a comment, or by its folder. */
  isPrivate: boolean;
  /** Why it stays out, although no rule names it. */
  absence?: 'unlisted' | 'withdrawn' | 'excluded' | 'unkept' | 'flag';
  /** A collected file knows of an unpublished savepoint that replaces it. */
  isReplaced?: boolean;
  /** Why it looks like an example. */
  exampleSign: string | null;
  findings: Finding[];
  /** The most text that there is around it: all for a live one, and what was kept for a collected one. */
  available: ContextLevel;
  collected: CollectedSavepoint | null;
  /** For a live one, the collected copy that it brings up to date. */
  earlier?: Occurrence;
}

/** Where a withheld savepoint stands in a conversation. */
export type WithheldPlace = Pick<Occurrence, 'id' | 'conversation' | 'message'>;

export interface Extracted {
  occurrences: Occurrence[];
  conversations: ParsedConversation[];
  findings: Finding[];
}

/** All the occurrences of one id. */
export interface MergedSavepoint
  extends Pick<ArchivedSavepoint, 'id' | 'formerIds' | 'timestamp' | 'timestampFrom' | 'project' | 'projectFrom'> {
  correctedFrom: string[];
  record: SavepointRecord;
  /** The original first. */
  occurrences: [Occurrence, ...Occurrence[]];
  /** Without the copies that are in conflict with the original. */
  agreeing: Occurrence[];
  /** The occurrence whose position and excerpt are shown: the first on a kept branch, and with text if any has it. */
  shown: Occurrence;
  collected: CollectedSavepoint | null;
  findings: Finding[];
}
