import { type Fields, isFields, listOf } from '../../common/json.js';
import { type RecordPosition, readJsonRecords } from '../../files/json-records.js';
import type { Report } from '../../files/rules.js';
import type { Input } from '../../files/types.js';
import { readTags } from '../../tags/read-tags.js';
import { formatOfRecord } from '../index.js';
import { marksAt } from '../shared/messages.js';
import { joinPieces, type Piece } from '../shared/prose.js';
import { TextBudget } from '../shared/text-budget.js';
import type { Log, LogReader, StreamedFormat } from '../types.js';
import { AddCalls } from './add-calls.js';
import type { Collector } from './collector.js';
import { sharedIdsOfRecord } from './shared-ids.js';
import { holdsTag, maySpellTag, stringsWithTags } from './tag-tally.js';

const MAX_BAD_LINES = 20;
const MESSAGES_NEAR_A_TAG = 50;

/**
 * Hands each record of some JSON to the format that recognises it. False when none did.
 * @param mayBeNote Bad JSON is then a problem only once the file has turned out to be meant as JSON.
 */
export async function readJson(input: Input, collector: Collector, mayBeNote: boolean): Promise<boolean> {
  const problems: Parameters<Report>[] = [];
  const reader = new JsonReader(input, collector);
  try {
    await readJsonRecords({ ...input, report: (...problem) => problems.push(problem) }, reader.add);
  } finally {
    // Whatever came before the break in a broken archive still counts.
    if (reader.isRecognised || !mayBeNote) reader.finish();
  }
  const isMeantAsJson = !input.isAttachment && (reader.isRecognised || !mayBeNote);
  // Other programs' JSON lies among notes, and its faults are no concern of ours.
  const isWantedChat = input.withUntagged && (reader.isRecognised || input.file.isNamed);
  if (problems.length > 0 && isMeantAsJson && (isWantedChat || (await holdsTag(input.open()))))
    reportAll(problems, input.report);
  return reader.isRecognised;
}

class JsonReader {
  isRecognised = false;
  /** Set once a format has claimed the whole input. */
  private stream: { format: StreamedFormat; reader: LogReader; first: string[]; last: string[] } | undefined;
  private readonly addCalls = new AddCalls();
  private readonly budget = new TextBudget(MESSAGES_NEAR_A_TAG);
  /** The tags in records of no known format, without the text around them. */
  private readonly looseTags = new Map<string, number | null>();

  constructor(
    private readonly input: Input,
    private readonly collector: Collector,
  ) {}

  readonly add = (value: unknown, position: RecordPosition, json: string): void => {
    // A line may be a whole conversation, as a bare list of messages.
    const record = isFields(value) ? value : { messages: value };
    if (isListOfChats(record.conversations)) {
      for (const chat of record.conversations) this.add(chat, position, JSON.stringify(chat));
      return;
    }
    const format = this.input.isAttachment ? undefined : (this.stream?.format ?? formatOfRecord(record));
    const mayHoldTag = maySpellTag(json);
    this.isRecognised ||= format !== undefined;

    if (mayHoldTag && (format || this.input.isAttachment)) this.collector.tags.addValue(record, position.line);
    else if (mayHoldTag) this.addLooseTags(record, position.line);
    if (!format) return;

    const sharedIds = sharedIdsOfRecord(format, record);
    if ('open' in format) {
      this.addCalls.add(record, json, position.line, mayHoldTag);
      this.addToStream(format, record, position, sharedIds);
    } else if (mayHoldTag || this.collector.wants(sharedIds)) {
      const log = format.read(record, this.input.name);
      for (const message of log.messages) message.marks = marksAt(position.line);
      this.collector.add(log, format, sharedIds);
    }
  };

  finish(): void {
    const { stream, input, collector, looseTags } = this;
    const { calls } = this.addCalls;
    if (stream)
      collector.add({ ...stream.reader.finish(), ...(calls.length > 0 && { calls }) }, stream.format, [
        ...stream.first,
        ...stream.last,
      ]);
    this.budget.reportTo(input.report);
    if (looseTags.size === 0) return;
    // Before a log's first message come records that say nothing of their format.
    if (stream) for (const [tag, line] of looseTags) collector.tags.addValue(tag, line);
    else if (input.file.isNamed) collector.add(noteOf(looseTags), { name: 'json' });
    else {
      const [line] = looseTags.values();
      input.report(
        'unknown-format',
        'This JSON holds a tag, but is not in a known log format, so it was not read.',
        line,
      );
    }
  }

  private addToStream(format: StreamedFormat, record: Fields, position: RecordPosition, sharedIds: string[]): void {
    this.stream ??= { format, reader: format.open(this.input.name, this.input.sourceAt), first: [], last: [] };
    this.stream.reader.add(record, position);
    this.budget.apply(this.stream.reader.messages);
    if (this.stream.first.length === 0) this.stream.first = sharedIds;
    if (sharedIds.length > 0 && format.sharedIdsChange) this.stream.last = sharedIds;
  }

  private addLooseTags(record: Fields, line: number | null): void {
    for (const text of stringsWithTags(record)) {
      for (const { outer, withheld } of readTags(text).tags) {
        // What withholds a tag may stand outside it, so one that is withheld is not lifted out.
        if (withheld) this.collector.tags.addValue(text, line);
        else if (!this.looseTags.has(text.slice(outer.start, outer.end)))
          this.looseTags.set(text.slice(outer.start, outer.end), line);
      }
    }
  }
}

/** Some exports wrap their list. */
function isListOfChats(value: unknown): value is unknown[] {
  const [first] = listOf(value);
  const format = isFields(first) && formatOfRecord(first);
  return format ? 'read' in format : false;
}

/** Nothing says which of the other strings are talk, so the tags are all that is taken. */
function noteOf(tags: Map<string, number | null>): Log {
  const pieces: Piece[] = [...tags].map(([tag, line]) => ({ text: `${tag}\n\n`, line: line ?? 0 }));
  const { text, marks } = joinPieces(pieces, false);
  const message = {
    id: '0',
    parent: null,
    role: 'note' as const,
    text,
    time: null,
    marks: marks.filter(({ line }) => line > 0),
  };
  return { messages: [message], session: null, document: { linesRunOn: false } };
}

function reportAll(problems: Parameters<Report>[], report: Report): void {
  let badLines = 0;
  for (const problem of problems) if (problem[0] !== 'bad-line' || ++badLines <= MAX_BAD_LINES) report(...problem);
  if (badLines > MAX_BAD_LINES) report('bad-line', `${badLines - MAX_BAD_LINES} more lines are not complete JSON.`);
}
