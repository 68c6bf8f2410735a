import { MAX_NESTING, MAX_RECORD_BYTES } from './limits.js';

/** The bytes of one JSON object or array, or the reason why they were let go. */
export type SplitRecord = Buffer | 'record-too-large' | 'nesting-too-deep';

const [QUOTE, BACKSLASH] = Buffer.from('"\\');
/** A square bracket differs from its curly one only in this bit. */
const CURLY = 0x20;
const [OPENER, CLOSER] = Buffer.from('{}');
/** What may stand between records: separators, other values, a byte order mark, and the zeros that a crash leaves. */
const BETWEEN_RECORDS = new Set(Buffer.from(' \t\r\n\0,:+-.0123456789Etruefalsn\ufeff'));

/**
 * Cuts JSON of any size into records by its brackets alone, so that JSON.parse can take them one at a time. That is
 * several times as fast as a streaming parser.
 */
export class JsonSplitter {
  /** True once something that is not JSON has stood between two records. */
  isBroken = false;
  private level = 0;
  private inString = false;
  /** 1 when a chunk ended in the middle of an escape. */
  private skip = 0;
  private parts: Buffer[] = [];
  private length = 0;
  private isTooDeep = false;
  /** The length of the open record up to the last whole item of one of its lists. */
  private wholeLength = 0;

  /** `recordLevel` is how many brackets stand around each record. */
  constructor(private readonly recordLevel: number) {}

  get isCutShort(): boolean {
    return this.level > 0;
  }

  /** The records that end in this chunk. */
  push(chunk: Buffer): SplitRecord[] {
    const records: SplitRecord[] = [];
    let [start, at] = [0, this.skip];
    for (; at < chunk.length && !this.isBroken; at++) {
      const byte = chunk[at] as number;
      if (this.inString) {
        if (byte === BACKSLASH) at++;
        else if (byte === QUOTE) this.inString = false;
      } else if (byte === QUOTE) this.inString = true;
      else if ((byte | CURLY) === OPENER) {
        if (this.level++ === this.recordLevel) start = at;
        if (this.level > MAX_NESTING) this.isTooDeep = true;
      } else if ((byte | CURLY) === CLOSER) {
        if (--this.level === this.recordLevel) records.push(this.finish(chunk.subarray(start, at + 1)));
        if (this.level === this.recordLevel + 2) this.wholeLength = this.length + at + 1 - start;
        this.isBroken = this.level < 0;
      } else if (this.level <= this.recordLevel) this.isBroken = !BETWEEN_RECORDS.has(byte);
    }
    this.skip = at - chunk.length;
    if (this.level > this.recordLevel) this.extend(chunk.subarray(start));
    return records;
  }

  /** What is whole of a record that was cut short. It lacks its last two brackets. */
  remainder(): Buffer {
    return Buffer.concat(this.parts).subarray(0, this.wholeLength);
  }

  private extend(part: Buffer): void {
    this.length += part.length;
    if (this.isTooDeep || this.length > MAX_RECORD_BYTES) this.parts = [];
    else this.parts.push(part);
  }

  private finish(lastPart: Buffer): SplitRecord {
    this.extend(lastPart);
    const { parts, isTooDeep } = this;
    [this.parts, this.length, this.wholeLength, this.isTooDeep] = [[], 0, 0, false];
    if (parts.length > 0) return Buffer.concat(parts);
    return isTooDeep ? 'nesting-too-deep' : 'record-too-large';
  }
}
