import type { Finding } from '../common/finding.js';

/** A line of a file at which part of a message's text begins. */
export interface LineMark {
  offset: number;
  line: number;
}

/** Where a message was read. */
export interface Origin {
  /** Absolute. For a member of a zip, the zip itself. */
  path: string;
  /** Its name inside the zip, with `/` between folders. Null for a file that is in no zip. */
  member: string | null;
  /** True when this very file was passed as a path, and not only a folder above it. */
  isNamed: boolean;
  /** Ascending by offset. Empty when the format has no useful line. */
  marks: LineMark[];
  /** True when a line break in the text is a line break in the file; false for text inside JSON. */
  linesRunOn: boolean;
}

/** Something that a person typed or was shown. Machinery never becomes a message. */
export interface Message {
  /** A digest that stays the same when the log grows, is copied or is moved. Safe to publish. */
  id: string;
  /** The previous visible message on its branch. */
  parent: string | null;
  role: 'user' | 'assistant' | 'note';
  /** Well-formed NFC with `\n` line ends, free of terminal escapes and citation markers. Never blank. */
  text: string;
  /** UTC to the second. */
  time: string | null;
  /** False on a branch that the conversation left. */
  kept: boolean;
  origin: Origin;
}

/** A tree of visible messages. A note is one message of role `note` that holds the whole file, front matter included. */
export interface Conversation {
  /** A digest of the first message's own id, or failing that of its time and text. */
  id: string;
  /** `markdown`, `claude-code`, `chatgpt` and so on. */
  format: string;
  title: string | null;
  /** From front matter, the log's working folder, or the folder that holds `.savepoints/`. Never a home folder. */
  project: string | null;
  /** True when front matter says `draft: true`, `status: draft` or `publish: false`. */
  draft: boolean;
  /** Parents come before their children, and siblings oldest first. There may be several roots. */
  messages: Message[];
  /** The last message of the kept branch. */
  head: string;
}

export interface ReadOptions {
  /** Absolute files and folders. */
  paths: string[];
  /** Globs, matched against the path below its source, the path from `root`, and the absolute path. */
  exclude: string[];
  /** The folder that relative globs start from. */
  root: string;
  cache: boolean;
  onProgress?: (filesDone: number, filesInAll: number) => void;
}

export interface Sources {
  /** Only those whose visible text may hold a savepoint, in an order that does not depend on the file system. */
  conversations: Conversation[];
  /** Absolute paths of the files that `collect` wrote, which the archive reads itself. */
  collectedFiles: string[];
  /** With absolute paths. */
  findings: Finding[];
  filesRead: number;
  bytesRead: number;
}
