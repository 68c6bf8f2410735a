import type { Fields } from '../common/json.js';
import type { Database } from '../files/database.js';
import type { RecordPosition } from '../files/json-records.js';
import type { FileOrigin, Input } from '../files/types.js';
import type { ReleasedDocument, ReleasedLog, ReleasedRecord, ReleasedSpeech } from '../migrations/types.js';
import type { ParsedText } from '../tags/parse-text.js';

/** A line of a file at which part of a text begins. */
export interface LineMark {
  offset: number;
  line: number;
}

/** Visible text, and where in its file that stands. */
export interface Prose {
  text: string;
  /** Ascending by offset. Empty when the format has no useful line. */
  marks: LineMark[];
  /** True when a line break in the text is a line break in the file; false for text inside JSON. */
  linesRunOn: boolean;
}

export type Role = 'user' | 'assistant' | 'note';

/** What a message carried that is not text. */
export type Omission = 'Image' | 'Attachment' | 'Artifact';

/** What a person chose with a click: an option of a question tool, or the plan that the message before it holds. */
export type Picked = { question: string; answer: string } | { plan: true };

/** What someone said. Machinery has no text, and no role unless it stands in a person's place. */
export interface Speech extends ReleasedSpeech {
  role: Role | null;
  text: string;
  omissions?: Omission[] | undefined;
  /** True for a plan or a typed answer, which is logged as tool traffic. */
  isAside?: true | undefined;
  /** What was picked after this message and before the next. It serves suggestions, and is never published as talk. */
  picks?: Picked[] | undefined;
  /** The words of a prompt that a program wrote. They are never shown, and serve only to know a copy of it. */
  injected?: string | undefined;
}

/** A message as its file holds it, or machinery that other messages name as their parent. */
export interface LogMessage extends Speech {
  /** The log's own id, or the message's position where it has none. */
  id: string;
  parent: string | null;
  /** Milliseconds since 1970. */
  time: number | null;
  marks: LineMark[];
  /** Set once the logs of several files have been joined. */
  file?: FileOrigin | undefined;
  /** Set for a text that may hold a tag. */
  parsed?: ParsedText | undefined;
}

/** One conversation, as much of it as one file holds. */
export interface Log<Item extends LogMessage = LogMessage> extends ReleasedLog {
  messages: Item[];
  /** The tool's id for the chat. Of the files that share one, the newest says which branch is kept. */
  session: string | null;
  /** The end of the kept branch. Without it, the newest message is. */
  leaf?: string | null;
  title?: string | null;
  /** The folder that the tool worked in. */
  folder?: string | null;
  /** All those that it worked in, where it can change folder during a chat. */
  folders?: string[];
  /** When the tool last changed the chat, if it says. */
  updated?: number | null;
  /** The names by which other logs can continue this one. */
  aliases?: string[];
  /** The ids and aliases of what this one continues. */
  continues?: string[];
  /** The messages that the tool logged again under a new id. */
  copies?: [copyId: string, id: string][];
  calls?: AddCall[];
  /** Only for what was saved as text. */
  document?: DocumentDetails;
}

/** A call of `add_savepoint` or of `savepoint-trail add`. */
export interface AddCall {
  /** A digest of its words. */
  headline: string;
  line: number | null;
  time: number | null;
  /** When the first of those ids came back. */
  answered?: number | null;
  /** The ids in the records just after it, where its result is. */
  ids: string[];
}

export interface DocumentDetails extends ReleasedDocument {
  /** From its front matter. */
  project?: string | null;
  /** True when its owner has marked the file as private. */
  draft?: boolean;
  /** True when a line break in the text is a line break in the file. */
  linesRunOn: boolean;
  /** Names the conversation's format in place of the reader's own name. */
  format?: string;
  record?: DecisionRecord;
}

/** An architecture decision record. */
export interface DecisionRecord extends ReleasedRecord {
  /** Without its number. */
  title: string;
  number: number | null;
  date: string | null;
  /** Its date is not understood, has no year, could be two days, is a whole month, or may be that of something else. */
  dateDoubt?: 'unread' | 'yearless' | 'order' | 'month' | 'other' | undefined;
  /** What comes first in its date, where a date such as 23/02/2017 shows that. */
  dateOrder?: 'day' | 'month' | undefined;
  /** The two days that a date such as 05/06/2017 could be. */
  datesByOrder?: { day: string; month: string };
  /** As it is written, in lower case. */
  status: string | null;
  /** The opening of what was decided, as one line. */
  decision: string | null;
  keywords: string[];
  /** All of it below the title, as Markdown. */
  body: string;
  links: RecordLink[];
  /** What its text alone looks like. */
  form: 'record' | 'like-record' | 'template' | 'empty' | 'other';
  /** It gives a context and a decision under those names, as a plan or a proposal seldom does. */
  hasContextAndDecision: boolean;
  /** True when its front matter names its project. */
  statesProject?: boolean;
}

export interface RecordLink {
  /** The name of another record's file without its ending. Where no file has it, the number counts. */
  name: string | null;
  number: number | null;
  type: 'revises' | 'builds-on';
  /** True for "superseded by" and "amended by". */
  isFromTarget: boolean;
}

/** A log and where it was read. Several can be parts or copies of one conversation. */
export interface SourceLog<Item extends LogMessage = LogMessage> extends Log<Item> {
  format: string;
  file: FileOrigin;
  /** Ids that related logs are likely to share. They say which files are worth reading, and prove nothing. */
  sharedIds: string[];
}

interface BaseFormat {
  name: string;
  /** The tool's own name, and where it keeps its chats. `$APP_SETTINGS` is the system's folder for applications. */
  tool?: string;
  places?: string[];
  /** Rewrites the parents in related logs, oldest first, where following each as it was written is not enough. */
  relink?(logs: SourceLog[]): SourceLog[];
  /** A title or working folder that the tool keeps in another file. */
  lookUp?(log: SourceLog, readText: (path: string) => string): Pick<Log, 'title' | 'folder'>;
}

interface BaseJsonFormat extends BaseFormat {
  recognises(record: Fields): boolean;
  /** Asked only of a log's first and last records, so that it costs little. */
  sharedIds?(record: Fields): (string | null)[];
  /** True when the last record's shared ids differ from the first's. */
  sharedIdsChange?: true;
}

/** A file is one conversation, a record at a time. */
export interface StreamedFormat extends BaseJsonFormat {
  /** @param sourceAt Where in the path the name of its source starts. */
  open(path: string, sourceAt: number): LogReader;
}

export interface LogReader {
  /** Those so far, so that their size can be watched. */
  readonly messages: LogMessage[];
  add(record: Fields, position: RecordPosition): void;
  finish(): Log;
}

/** Each record is a whole conversation. */
export interface WholeFormat extends BaseJsonFormat {
  read(record: Fields, path: string): Log;
}

export type JsonFormat = StreamedFormat | WholeFormat;

export interface TextFormat extends BaseFormat {
  claims(input: Input): boolean | Promise<boolean>;
  /** @param account Is given any text that may hold a tag which no message shows. */
  readText(input: Input, account: (prose: Prose) => void): Promise<Log[]>;
}

export interface DatabaseFormat extends BaseFormat {
  /** It claims a database that has any of these. */
  tables: string[];
  /**
   * @param account Is given any value that may hold a tag which no message shows.
   * @param isWanted An SQL condition on a column, for the rows whose chats are read.
   */
  readDatabase(
    database: Database,
    account: (value: unknown) => void,
    isWanted: (column: string) => string,
  ): Iterable<Log>;
}

export type SourceFormat = JsonFormat | TextFormat | DatabaseFormat;
