import { type Fields, isFields } from '../common/json.js';
import { formatOf } from '../formats/index.js';
import { mayHoldTag } from './candidates.js';
import { marksAt } from './entry.js';
import type { OnRecord } from './json-lines.js';
import { keysOf } from './lineage.js';
import { TagTally } from './machinery.js';
import type { Contents, Reading } from './reading.js';
import { reportLeftOut, TextBudget } from './text-budget.js';
import type { LogFormat, LogReader, Position, Thread } from './transcript.js';

const MESSAGES_NEAR_A_TAG = 50;

interface Stream {
  format: LogFormat;
  reader: LogReader;
  firstKeys: string[];
  lastKeys: string[];
}

/** Hands the records of one input to whichever format recognises them, and keeps the transcripts that matter. */
export class Log {
  isRecognised = false;
  /** Set once a format has claimed the whole input. */
  private stream: Stream | undefined;
  private readonly tags = new TagTally();
  private readonly unknownTags = new TagTally();
  private readonly budget = new TextBudget(MESSAGES_NEAR_A_TAG);

  constructor(
    private readonly name: string,
    private readonly isAttachment: boolean,
    private readonly reading: Reading,
  ) {}

  readonly add: OnRecord = (value, position, mayHoldTag) => {
    // A line may be a whole conversation, as a bare list of messages.
    const record = isFields(value) ? value : { messages: value };
    const format = this.isAttachment ? undefined : (this.stream?.format ?? formatOf(record));
    const tally = format || this.isAttachment ? this.tags : this.unknownTags;
    if (mayHoldTag && !this.reading.wanted) tally.add(record, position.line);
    if (format) this.read(record, position, format);
  };

  /** Gives the tags in records of no known format. */
  finish(): Contents['tagsLogged'] {
    const { stream, reading } = this;
    if (stream) this.keep(stream.reader.finish(), stream.format, [...stream.firstKeys, ...stream.lastKeys]);
    reportLeftOut(this.budget, reading.report);
    const unknown = this.unknownTags.finish();
    // Before a log's first message come records that say nothing of their format.
    for (const tag of [...(stream ? unknown : []), ...this.tags.finish()]) reading.contents.tagsLogged.push(tag);
    return stream ? [] : unknown;
  }

  private read(record: Fields, position: Position, format: LogFormat): void {
    this.isRecognised = true;
    const keys = keysOf(format, record);
    if ('read' in format) {
      const thread = format.read(record);
      for (const entry of thread.entries) entry.marks = marksAt(position.line);
      this.keep(thread, format, keys);
      return;
    }
    this.stream ??= { format, reader: format.open(this.name), firstKeys: [], lastKeys: [] };
    this.stream.reader.add(record, position);
    this.budget.apply(this.stream.reader.entries);
    if (this.stream.firstKeys.length === 0) this.stream.firstKeys = keys;
    if (keys.length > 0 && format.lineageGrows) this.stream.lastKeys = keys;
  }

  private keep(thread: Thread, { name: format }: LogFormat, lineage: string[]): void {
    const { path, member, isNamed, contents, wanted } = this.reading;
    const tagged = thread.entries.filter(({ text }) => mayHoldTag(text));
    for (const { text } of tagged) this.tags.skip(text);
    const isKept = wanted ? tagged.length === 0 && lineage.some((key) => wanted.has(key)) : tagged.length > 0;
    // A string from a large export is a slice that keeps its whole chunk of the file alive. Its clone is not.
    const detached = <Value>(value: Value) => (this.stream ? value : structuredClone(value));
    if (isKept) contents.transcripts.push(detached({ ...thread, format, path, member, isNamed, lineage }));
    else contents.lineage.push(...detached(lineage));
  }
}
