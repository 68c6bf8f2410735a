// What an archive holds.
import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import type { Finding, Place } from '../common/finding.js';
import type { StampedFile } from '../files/cache.js';
import type { Entry } from '../store/entries.js';
import type { ContextLevel, EditableField, LinkType, Rules } from './settings.js';

/** What a decision record can say of itself, other than that it stands. */
export const RECORD_STATUSES = ['proposed', 'rejected', 'deprecated', 'superseded'] as const;
export type RecordStatus = (typeof RECORD_STATUSES)[number];

export interface ConflictingCopy extends Place {
  /** The text is masked. */
  values: { field: string; text: string; mark: string }[];
}

/** Published text is Markdown, a savepoint standing where its tag was, or a stretch that was left out. */
export type Part = { text: string } | { savepoint: string } | { gap: true; fence?: string };

export interface PublishedMessage {
  id: string;
  /** The nearest listed ancestor. A step of more than one in depth means that messages between are left out. */
  parent: string | null;
  /** From 1, counting all visible messages of its branch, published or not. */
  depth: number;
  kept: boolean;
  /** These three are null for a message that is listed only to keep the shape of the tree. */
  role: 'user' | 'assistant' | 'note' | null;
  time: string | null;
  parts: Part[] | null;
}

export interface PublishedConversation {
  id: string;
  /** A passage is one section of a note. It has one message, and no reader page. */
  kind: 'chat' | 'passage';
  format: string;
  title: string | null;
  /** The last message of the kept branch. */
  head: string;
  /**
   * The messages with published text, every fork above them with all its branches, and the head.
   * Parents come before their children, and siblings oldest first.
   */
  messages: PublishedMessage[];
}

/** A place in a conversation. The branch is named by the message itself. */
export interface Position {
  conversation: string;
  branch: string;
  depth: number;
}

export interface Excerpt {
  kind: PublishedConversation['kind'];
  /** One branch, in order. Only messages that have text, so a step in depth marks an omission. */
  messages: PublishedMessage[];
  /** How many messages follow on that branch. */
  later: number;
}

export interface SavepointSource extends Place {
  format: string;
  /** From the configuration's `sourceUrl`, for a note. */
  url: string | null;
  /** It is the call that added the savepoint, and no retelling. */
  isCall?: true;
}

export interface StatedLink {
  /** Null when the target is withheld. */
  to: string | null;
  type: LinkType;
  via: 'supersedes' | 'influence' | 'configuration';
}

export interface PublishedImage {
  /** As its record's text has it. */
  address: string;
  /** Its name on the site, which is made from its content. */
  file: string;
  width?: number | undefined;
  height?: number | undefined;
}

/** A selected savepoint, with its copies merged and its text masked. */
export interface ArchivedSavepoint extends Omit<SavepointRecord, 'publish'> {
  id: string;
  /** Ids that an earlier release gave it, and those by which the owner chose it before it was corrected. */
  formerIds: string[];
  /** For a record that has another's title and date, that one's id. Hiding it hides this too, unless this is kept. */
  namesakeOf: string | null;
  /** The fields that the owner has overridden. */
  edited: EditableField[];
  /** The tag has no words, and its headline comes from the text beside it. */
  headlineIsInferred: boolean;
  timestampFrom: 'tag' | 'message' | 'file-name' | 'first-commit' | null;
  /** When the original's message was written, where its source says. */
  messageTime: string | null;
  /** Null is "Unfiled". Names that differ only in case or separators have been given one spelling. */
  project: string | null;
  projectFrom: 'tag' | 'rule' | 'source' | null;
  /** It never took effect: every occurrence is on a branch that was left, or its record is proposed or rejected. */
  abandoned: boolean;
  recordStatus: RecordStatus | null;
  /** A decision record's own number. */
  number: number | null;
  /** Tells a project's folders of records apart, since each may count from 1. Null for the usual folder. */
  series: string | null;
  /** Of the name of a record's file. Links from other records find it by this, also once it is collected. */
  fileDigest: string | null;
  images: PublishedImage[];
  /** How it spells its project's name, if the project goes by another spelling. */
  projectSpelling: string | null;
  /** The project that an earlier release gave this record, if that was another. */
  formerProject: string | null;
  /** Null for a savepoint in a note. */
  position: Position | null;
  /** Where the original stands among the tags of its note or message, which a digest names. */
  sequence: { source: string; ordinal: number };
  /** Resolved and checked: none is dangling or circular, and only one to a record can point forward in time. */
  statedLinks: StatedLink[];
  /** The id of what a model took it to replace, if that is published. */
  proposedTarget: string | null;
  /** Ids that the configuration forbids inferring a link to. */
  rejectedLinks: string[];
  /** A withheld savepoint states that it replaces this one. */
  replacedByUnpublished: boolean;
  /** The original first. Paths are for the terminal only. */
  sources: SavepointSource[];
}

export interface Archive {
  /** Oldest first, ties by id, undated last. */
  savepoints: ArchivedSavepoint[];
  /** The chats that have published text, by id. */
  conversations: Map<string, PublishedConversation>;
  /** Where the listed messages are that the first release knew by another id, by that id. */
  movedMessages: Map<string, Position>;
  /** The chats' working folders, and by savepoint id the digests of the folders' names for each copy. Never published. */
  heldIn: { folders: string[]; digests: Map<string, string[][]> };
  /** By savepoint id, for those that have one. */
  excerpts: Map<string, Excerpt>;
  /** The records' pictures, by their names on the site. */
  images: Map<string, Uint8Array<ArrayBuffer>>;
  /** Where they were looked for. */
  imageFiles: StampedFile[];
  context: ContextLevel;
  /** From reading, the grammar, merging and selection. None has the id of a withheld savepoint. */
  findings: Finding[];
  /** The copies of each savepoint that is in conflict, by its id. Only the owner's view has any. */
  conflicts: Map<string, ConflictingCopy[]>;
  tally: Tally;
  /** What this reading has shown, and later ones must know. */
  learnt: Entry[];
  /** The configurations above or among the sources that it obeys. */
  boundBy: Rules[];
}

export interface Tally {
  filesRead: number;
  bytesRead: number;
  withheld: number;
  /** The published savepoints that were collected from notes which have since been deleted. */
  ofDeletedNotes: { id: string; headline: string }[];
  messages: number;
  passages: number;
  characters: number;
  images: number;
  masked: MaskedValue[];
}

export interface MaskedValue extends Place {
  kind: 'credential' | 'e-mail address' | 'home folder' | 'card number' | 'IBAN' | 'phone number' | 'listed text';
  /** For listed text, the entry of `mask` as it is written there. */
  entry?: string;
  /** The longer word in which that entry was found, such as "narrator" for "Nar". */
  word?: string;
}
