import type { Finding } from '../common/finding.js';
import type { Chunks } from './encoding.js';
import type { Report } from './rules.js';
import type { Transcript } from './transcript.js';

export interface FileToRead {
  path: string;
  /** True when the user gave this very file as a path. */
  isNamed: boolean;
  /** NaN until the file is looked at or read. */
  size: number;
}

/** A file on disk, or something packed inside one. */
export interface Input {
  /** Its path, going on into the archive that holds it. */
  name: string;
  isNamed: boolean;
  /** True for a file that a chat export carries along, such as an upload. */
  isAttachment?: boolean;
  /** True for anything that came out of an archive. */
  isPacked?: boolean;
  open(): Chunks;
}

/** Everything that one file on disk adds to the result. It depends on no other file, so it can be cached. */
export interface Contents {
  /** Those that may hold a savepoint. */
  transcripts: Transcript[];
  /** The lineage keys of those that do not. */
  lineage: string[];
  findings: Finding[];
  /** Keys and lines of the tags that may be only in its machinery. */
  tagsLogged: [key: string, line: number | null][];
  isCollected: boolean;
  /** Transcripts without a tag, read on a second visit because they had one of these keys. */
  relatives: { keys: string[]; transcripts: Transcript[] };
}

/** Most files add nothing, so whatever is empty is left out. */
export type Outcome = Partial<Contents>;

export const NOTHING: Outcome = Object.freeze({});

export interface ReadFile {
  file: FileToRead;
  outcome: Outcome;
}

/** The reading of one file on disk. */
export interface Reading {
  path: string;
  member: string | null;
  isNamed: boolean;
  contents: Omit<Contents, 'relatives'>;
  /** On a second visit, the lineage keys that are looked for in place of tags. */
  wanted: Set<string> | null;
  /** Counts the bytes unpacked so far, across nested archives. */
  unpacked: { bytes: number };
  report: Report;
}
