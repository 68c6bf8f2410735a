import type { Finding } from '../common/finding.js';
import type { OnProgress } from '../common/progress.js';
import type { FileOrigin, FindOptions } from '../files/types.js';
import type { AddCall, DecisionRecord, Picked, Prose, Role } from '../formats/types.js';
import type { ReleasedConversation, ReleasedMessage } from '../migrations/types.js';
import type { KnownChat } from '../store/entries.js';
import type { ParsedText } from '../tags/parse-text.js';

/** Where a message was read. */
export type Origin = FileOrigin & Omit<Prose, 'text'>;

/** Something that a person typed or was shown. Machinery never becomes a message. */
export interface Message extends ReleasedMessage {
  /** A digest that stays the same when the log grows, is copied or is moved. Safe to publish. */
  id: string;
  /** The previous visible message on its branch. */
  parent: string | null;
  role: Role;
  /** Well-formed NFC with `\n` line ends, free of terminal escapes and citation markers. Never blank in a log. */
  text: string;
  /** UTC to the second. */
  time: string | null;
  /** False on a branch that the conversation left. */
  kept: boolean;
  origin: Origin;
  /** What the person picked with a click, after this message and before the next. */
  picks?: Picked[];
  /** Set for a text that may hold a tag. `parsedOf` gives any message's parse. */
  parsed?: ParsedText;
}

/** A tree of visible messages. A note is one message of role `note` that holds the whole file, front matter included. */
export interface Conversation extends ReleasedConversation {
  /** A digest of the first message's own id, or failing that of its time and text. */
  id: string;
  /** `markdown`, `claude-code`, `chatgpt` and so on. */
  format: string;
  title: string | null;
  /** From front matter, the log's working folder, or the folder that holds `.savepoints/`. Never a home folder. */
  project: string | null;
  /** The folder that its tool worked in, or that holds its `.savepoints/`. A worktree's is its project's. */
  folder: string | null;
  /** The others that its tool moved to. */
  laterFolders?: string[];
  /** True when the owner has marked its file as private, in front matter or elsewhere. */
  draft: boolean;
  /** Where its assistant added a savepoint to a note. */
  calls?: (AddCall & { message: string; path: string })[];
  /** What its trail remembers of it, if its id is made from its words. */
  known?: KnownChat;
  /** Set for a decision record, whose one message is its title. */
  record?: DecisionRecord;
  /** Parents come before their children, and siblings oldest first. There may be several roots. */
  messages: Message[];
  /** The last message of the kept branch. */
  head: string;
}

/** An assistant keeps the logs of all its projects together, and only one repository's are wanted. */
export interface OwnLogs {
  /** The folders of logs to which this applies. */
  paths: string[];
  /** Those of them that hold one repository's logs alone, so that a chat need not say where it was held. */
  dedicated: string[];
  /** The working folders whose chats are read. */
  folders: string[];
}

export interface ReadOptions extends FindOptions {
  cache: boolean;
  ownLogs?: OwnLogs | undefined;
  onProgress?: OnProgress;
}

export interface Sources {
  /** Only those whose visible text may hold a savepoint or that added one, in an order that does not depend on the file system. */
  conversations: Conversation[];
  /** Chats without a tag from which a suggestion may have been kept. None of their text is published. */
  keptChats?: Conversation[];
  /** Absolute paths of the files that `collect` wrote, which the archive reads itself. */
  collectedFiles: string[];
  /** With absolute paths. */
  findings: Finding[];
  filesRead: number;
  bytesRead: number;
}
