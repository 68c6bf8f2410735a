import type { Finding } from '../common/finding.js';
import type { Kind } from './kinds.js';
import type { Report } from './rules.js';

/** Decision records, and commit messages. */
export const RECORD_KINDS = ['adr', 'git'] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

/** One configuration's `exclude`. */
export interface ExcludeRules {
  /** Globs, matched against the path below a source, the path from `root`, and the absolute path. */
  exclude: string[];
  /** The configuration's folder. */
  root: string;
  /** Further folders that a glob may start from, such as the configuration's own sources. */
  globBases?: string[];
  /** The folder to whose files the rules are confined. Without one, they bind every file. */
  scope?: string;
}

export interface FindOptions extends ExcludeRules {
  /** Absolute files and folders. */
  paths: string[];
  /** The other configurations that bind. */
  others?: ExcludeRules[];
  /** What else to read, besides notes and logs. */
  records?: RecordKind[];
}

export interface SourceFile {
  path: string;
  /** True when this very file was passed as a path, and not only a folder above it. */
  isNamed: boolean;
  /** True for a deleted or old copy, which is counted and never read. */
  isOldCopy: boolean;
  /** Where in its path the name of its source starts. The folders before that say nothing of what it is. */
  sourceAt?: number;
  /** True for a folder that stands for its commits. */
  isHistory?: true;
  /** True when a suggestion was kept from it. Its chats are then read, although they have no tag. */
  hasKeptChat?: true;
  /** Read in place of what is on the disk. */
  content?: string;
  size: number;
  /** Changes whenever the file does. NaN, which equals nothing, for a file that is too fresh to be trusted. */
  stamp: number;
}

export interface FoundFiles {
  /** Each once, in an order that does not depend on the file system. */
  files: SourceFile[];
  /** The folders that were listed. If there are any, each file lies below one or was named. */
  folders: string[];
  findings: Finding[];
  /** The paths that a glob kept from being read. */
  excluded: string[];
  /** The globs that name something. */
  usedGlobs: string[];
  /** The folders that have a configuration, and that are in a source or above one of its files. */
  configuredFolders: string[];
}

/** Where some text was read. */
export interface FileOrigin {
  /** Absolute. For a member of a zip, the zip itself. */
  path: string;
  /** Its name inside the zip, with `/` between folders. Null for a file that is in no zip. */
  member: string | null;
  /** True when this very file was passed as a path, and not only a folder above it. */
  isNamed: boolean;
}

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** The bytes of a file on disk, or of something packed inside one. */
export interface ByteSource {
  file: FileOrigin;
  /** Its path, going on into the archive that holds it. */
  name: string;
  /** True for what a tool keeps beside a chat, such as an upload or a command's output. */
  isAttachment: boolean;
  /** As for its file. */
  sourceAt: number;
  /** True for a deleted or old copy in an archive. */
  isOldCopy?: boolean;
  /** True for anything that came out of an archive. */
  isPacked: boolean;
  /** May be called more than once. */
  open(): Chunks;
  report: Report;
}

/** Bytes that need no more unpacking, ready for a format to claim. */
export interface Input extends ByteSource {
  kind: Kind;
  /** Its first bytes, as Latin-1. */
  head: string;
  /** True when chats that hold no tag are wanted too. */
  withUntagged?: boolean;
  records?: RecordKind[];
}
