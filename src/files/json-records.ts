import { isUtf8 } from 'node:buffer';
import { parseJson } from '../common/json.js';
import { JsonSplitter } from './json-splitter.js';
import { extensionOf } from './kinds.js';
import { MAX_NESTING } from './limits.js';
import type { Report } from './rules.js';
import { BAD_BYTE, decode, readLines } from './text.js';
import type { Input } from './types.js';

/** Where a record lies in its file. Inside a JSON document, its line is not known. */
export interface RecordPosition {
  line: number | null;
  byte: number;
}

/** `json` is the text that `record` was parsed from. */
export type OnRecord = (record: unknown, position: RecordPosition, json: string) => void;

const UNKNOWN_POSITION = { line: null, byte: 0 };
const LIMITS = { 'record-too-large': 'is over 128 MB', 'nesting-too-deep': 'nests more than 256 levels deep' };
/** An export that wraps its list, and would otherwise be one enormous record. */
const WRAPPED_LIST = /^\{\s*"conversations"\s*:\s*\[\s*\{\s*"conversation"/;

/** Reads each line of JSONL, each item of a JSON array, or a lone object. */
export function readJsonRecords(input: Input, onRecord: OnRecord): Promise<void> {
  const head = input.head.replace(/^\xef\xbb\xbf/, '').trim();
  if (WRAPPED_LIST.test(head)) return readDocument(input, 2, onRecord);
  if (isOneRecordALine(input.name, head)) return readJsonLines(input, onRecord);
  return readDocument(input, head.startsWith('[') ? 1 : 0, onRecord);
}

function isOneRecordALine(name: string, head: string): boolean {
  const isCalledJson = extensionOf(name) === 'json';
  const firstEnd = head.indexOf('\n');
  if (firstEnd === -1) return !isCalledJson && !head.startsWith('[');
  const first = head.slice(0, firstEnd).trimEnd();
  if (first.startsWith('[')) return !isCalledJson && first.endsWith(']');
  return isCalledJson ? first.endsWith('}') : first !== '{';
}

async function readDocument({ open, report }: Input, recordLevel: number, onRecord: OnRecord): Promise<void> {
  const splitter = new JsonSplitter(recordLevel);
  let count = 0;
  const reportBreak = () =>
    report('broken-json', `Its JSON breaks off after ${count} whole records. The rest was not read.`);

  for await (const chunk of open()) {
    for (const record of splitter.push(chunk)) {
      if (typeof record === 'string') {
        report(record, `Conversation ${count + 1} of this file ${LIMITS[record]}, so it was not read.`);
      } else if (!parseInto(onRecord, textOf(record, null, report), UNKNOWN_POSITION)) return reportBreak();
      count++;
    }
    if (splitter.isBroken) return reportBreak();
  }
  if (!splitter.isCutShort) return;
  reportBreak();
  const whole = textOf(splitter.remainder(), null, report);
  for (const closers of [']}', '}}']) parseInto(onRecord, whole + closers, UNKNOWN_POSITION);
}

async function readJsonLines(input: Input, onRecord: OnRecord): Promise<void> {
  for await (const lines of readLines(input)) {
    for (const { bytes, number, byte } of lines) {
      const text = textOf(bytes, number, input.report);
      const position = { line: number, byte };
      if (mayNestTooDeep(text) || !parseInto(onRecord, text, position))
        readOddLine(text, position, onRecord, input.report);
    }
  }
}

/** Two writers can leave two records on one line, and a crash can leave half of one. */
function readOddLine(text: string, position: RecordPosition, onRecord: OnRecord, report: Report): void {
  const splitter = new JsonSplitter(0);
  const records = splitter.push(Buffer.from(text));
  const parsed = records.filter((record) => typeof record !== 'string' && parseInto(onRecord, `${record}`, position));
  if (records.includes('nesting-too-deep')) {
    report('nesting-too-deep', `This line ${LIMITS['nesting-too-deep']}, so it was not read.`, position.line);
  } else if (parsed.length < records.length || splitter.isCutShort || splitter.isBroken) {
    report('bad-line', 'This line is not complete JSON, so it was passed over.', position.line);
    // A writer that starts again puts its record straight after the torn one, with the same first key.
    const restart = text.lastIndexOf(/\{\s*"[^"]{1,40}"/.exec(text)?.[0] ?? text);
    if (restart > 0 && parsed.length === 0) readOddLine(text.slice(restart), position, onRecord, () => {});
  }
}

/** JSON is always UTF-8. */
function textOf(bytes: Buffer, line: number | null, report: Report): string {
  if (!isUtf8(bytes)) report('bad-byte', BAD_BYTE, line);
  return decode(bytes, 'utf-8');
}

function parseInto(onRecord: OnRecord, json: string, position: RecordPosition): boolean {
  const record = parseJson(json);
  if (record !== undefined) onRecord(record, position, json);
  return record !== undefined;
}

function mayNestTooDeep(text: string): boolean {
  let brackets = 0;
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at !== -1; at = text.indexOf(bracket, at + 1)) {
      if (++brackets > MAX_NESTING) return true;
    }
  }
  return false;
}
