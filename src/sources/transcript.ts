import type { LineMark, Message } from '../chats/types.js';
import type { Fields } from '../common/json.js';

/** One record of a conversation. Machinery is kept only as a link, with no role and no text. */
export interface Entry {
  /** The log's own id, or the entry's position where it has none. */
  id: string;
  parent: string | null;
  role: Message['role'] | null;
  text: string;
  /** Milliseconds since 1970. */
  time: number | null;
  marks: LineMark[];
}

/** What a format makes of one conversation in one file. */
export interface Thread<E extends Entry = Entry> {
  entries: E[];
  /** The tool's id for the chat. Of the files that share one, the newest says which branch is kept. */
  name: string | null;
  /** The end of the kept branch. Without it, the newest message is. */
  leaf?: string | null;
  title?: string | null;
  /** The folder that the tool worked in. */
  folder?: string | null;
  /** When the tool last changed the chat, if it says. */
  updated?: number | null;
  /** Keys by which other files can continue this one. */
  offers?: string[];
  /** Keys of the files that this one continues. */
  needs?: string[];
}

/** A thread and where it was read. Several can be parts or copies of one conversation. */
export interface Transcript<E extends Entry = Entry> extends Thread<E> {
  format: string;
  path: string;
  member: string | null;
  isNamed: boolean;
  /** Keys that its relatives are likely to share. They say which files are worth reading, and prove nothing. */
  lineage: string[];
  /** Only for notes and chats saved as text, which are never merged. */
  document?: { project: string | null; draft: boolean; linesRunOn: boolean };
}

/** A visible entry in the finished tree, whose parent is visible too. */
export interface Turn extends Entry {
  role: Message['role'];
  path: string;
}

export interface Tree {
  /** Parents first. */
  turns: Turn[];
  /** The ends of the branches that were kept, the newest last. */
  leaves: string[];
}

/** Where a record lies in its file. Inside a JSON document, its line is not known. */
export interface Position {
  line: number | null;
  byte: number;
}

export interface LogReader {
  /** Those so far, so that their size can be watched. */
  readonly entries: Entry[];
  add(record: Fields, position: Position): void;
  finish(): Thread;
}

interface Format {
  name: string;
  recognises(record: Fields): boolean;
  /** Asked only of a log's first and last records, so that it costs little. */
  lineage?(record: Fields): (string | null)[];
  /** True when the last record's keys differ from the first's. */
  lineageGrows?: true;
  /** Makes one tree of related transcripts, oldest first, where following each entry's parent is not enough. */
  weave?(family: Transcript[]): Tree;
  /** A title or working folder that the tool keeps in another file. */
  lookUp?(transcript: Transcript, readText: (path: string) => string): Pick<Thread, 'title' | 'folder'>;
}

/** A file is one conversation, a record at a time. */
export interface StreamedFormat extends Format {
  open(path: string): LogReader;
}

/** Each record is a whole conversation. */
export interface WholeFormat extends Format {
  read(record: Fields): Thread;
}

export type LogFormat = StreamedFormat | WholeFormat;
