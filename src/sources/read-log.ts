import { mayHoldTag } from './candidates.js';
import { formatOf } from './formats/index.js';
import { type Fields, isFields } from './json.js';
import { readJsonDocument } from './json-document.js';
import { type OnRecord, readJsonLines } from './json-lines.js';
import { extensionOf, isProse, isSideFile, kindByName } from './kinds.js';
import { keysOf } from './lineage.js';
import { readProse } from './read-prose.js';
import type { Input, Reading } from './reading.js';
import type { Report } from './rules.js';
import { tagKeysIn, tagKeysInRecord } from './tag-keys.js';
import { reportLeftOut, TextBudget } from './text-budget.js';
import type { LogFormat, LogReader, Position, Thread } from './transcript.js';

const MAX_BAD_LINES = 20;
const MESSAGES_NEAR_A_TAG = 50;

/** Reads JSON or JSONL in whichever format first recognises one of its records. */
export async function readLog(input: Input, head: Buffer, reading: Reading): Promise<void> {
  const log = new Log(input, reading);
  try {
    if (isOneRecordALine(input.name, head)) await readJsonLines(input.open(), log.add, log.report);
    else await readJsonDocument(input, log.add, log.report);
  } finally {
    // Whatever came before the break in a broken archive still counts.
    log.finish();
  }
  const kind = kindByName(input.name);
  if (!log.isRecognised && isProse(kind)) await readProse(input, kind, reading);
}

function isOneRecordALine(name: string, head: Buffer): boolean {
  const text = head
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .trim();
  const firstEnd = text.indexOf('\n');
  if (firstEnd === -1) return !text.startsWith('[');
  const first = text.slice(0, firstEnd).trimEnd();
  const isCalledJson = extensionOf(name) === 'json';
  if (first.startsWith('[')) return !isCalledJson && first.endsWith(']');
  return isCalledJson ? first.endsWith('}') : first !== '{';
}

class Log {
  isRecognised = false;
  private readonly isAttachment: boolean;
  private streamed: { format: LogFormat; reader: LogReader; firstKeys: string[]; lastKeys: string[] } | undefined;
  private readonly tags = new Map<string, number | null>();
  private readonly unknownTags = new Map<string, number | null>();
  private readonly problems: Parameters<Report>[] = [];
  private readonly budget = new TextBudget(MESSAGES_NEAR_A_TAG);
  private badLines = 0;

  constructor(
    private readonly input: Input,
    private readonly reading: Reading,
  ) {
    this.isAttachment = input.isAttachment || isSideFile(input.name);
  }

  readonly add: OnRecord = (value, position, mayHoldTag) => {
    // A line may be a whole conversation, as a bare list of messages.
    const record = Array.isArray(value) ? { messages: value } : value;
    const isKnown = isFields(record) && !this.isAttachment && this.read(record, position);
    if (!mayHoldTag || this.reading.wanted) return;
    const tags = isKnown || this.isAttachment ? this.tags : this.unknownTags;
    for (const key of tagKeysInRecord(record)) if (!tags.has(key)) tags.set(key, position.line);
  };

  readonly report: Report = (rule, message, line) => {
    if (rule !== 'bad-line' || ++this.badLines <= MAX_BAD_LINES) this.problems.push([rule, message, line]);
  };

  finish(): void {
    const { streamed, reading } = this;
    if (streamed) this.keep(streamed.reader.finish(), streamed.format, [...streamed.firstKeys, ...streamed.lastKeys]);
    if (!this.isRecognised && (this.isAttachment || isProse(kindByName(this.input.name)))) this.problems.length = 0;

    reportLeftOut(this.budget, reading.report);
    for (const problem of this.problems) reading.report(...problem);
    const unlisted = this.problems.length > 0 ? this.badLines - MAX_BAD_LINES : 0;
    if (unlisted > 0) reading.report('bad-line', `${unlisted} more lines are not complete JSON.`);
    // Before a log's first message come records that say nothing of their format.
    for (const tag of streamed ? [...this.unknownTags, ...this.tags] : this.tags) reading.contents.tagsLogged.push(tag);
    const [line] = this.unknownTags.values();
    if (!streamed && line !== undefined && !isProse(kindByName(this.input.name))) {
      reading.report(
        'unknown-format',
        'This JSON holds a tag, but is not in a known log format, so it was not read.',
        line,
      );
    }
  }

  private read(record: Fields, position: Position): boolean {
    const format = this.streamed?.format ?? formatOf(record);
    if (!format) return false;
    this.isRecognised = true;
    const keys = keysOf(format, record);
    if ('read' in format) {
      const thread = format.read(record);
      if (position.line !== null)
        for (const entry of thread.entries) entry.marks = [{ offset: 0, line: position.line }];
      this.keep(thread, format, keys);
      return true;
    }
    this.streamed ??= { format, reader: format.open(this.input.name), firstKeys: [], lastKeys: [] };
    this.streamed.reader.add(record, position);
    this.budget.apply(this.streamed.reader.entries);
    if (this.streamed.firstKeys.length === 0) this.streamed.firstKeys = keys;
    if (keys.length > 0 && format.lineageGrows) this.streamed.lastKeys = keys;
    return true;
  }

  private keep(thread: Thread, { name: format }: LogFormat, lineage: string[]): void {
    const { path, contents, wanted } = this.reading;
    const tagged = thread.entries.filter(({ text }) => mayHoldTag(text));
    const isKept = wanted ? tagged.length === 0 && lineage.some((key) => wanted.has(key)) : tagged.length > 0;
    if (!isKept) {
      contents.lineage.push(...lineage);
      return;
    }
    contents.transcripts.push({ ...thread, format, path, lineage });
    for (const { text } of tagged) for (const key of tagKeysIn(text)) contents.tagsShown.push(key);
  }
}
