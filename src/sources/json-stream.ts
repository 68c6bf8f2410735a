import { getManyValues, none } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { MAX_NESTING, MAX_RECORD_BYTES } from './limits.js';
import type { Report } from './rules.js';

/** The tokens of one write are held together, and all lost if it fails, so writes are small. */
const WRITE_LENGTH = 16 * 1024;
/** The parser itself keeps a stack, which must not grow for ever inside a refused record. */
const PARSER_DEPTH = 10_000_000;

/** Assembles one record at a time from streamed JSON, and lets go of any that passes a limit. */
export class JsonStream {
  // Strings come in pieces, so that a huge one can be refused before it is whole.
  private readonly parse = jsonParser({
    packStrings: false,
    streamKeys: false,
    streamNumbers: false,
    jsonStreaming: true,
    maxDepth: PARSER_DEPTH,
  });
  /** Null between records, and inside one that was refused. */
  private record: Assembler | null = null;
  private pieces: string[] = [];
  private level = 0;
  private recordLevel = 0;
  private count = 0;
  private size = 0;

  constructor(
    private readonly onRecord: (record: unknown) => void,
    private readonly report: Report,
  ) {}

  /** False once the JSON is broken. */
  write(text: string): boolean {
    for (let start = 0; start < text.length; start += WRITE_LENGTH) {
      const part = text.slice(start, start + WRITE_LENGTH).replace(/^\ufeff/, '');
      if (!this.feed(part)) return false;
      this.size += Buffer.byteLength(part);
      if (this.size > MAX_RECORD_BYTES) this.refuse('record-too-large', 'is over 128 MB');
    }
    return true;
  }

  end(): void {
    this.feed(none);
  }

  private feed(part: string | typeof none): boolean {
    let tokens: ReturnType<typeof this.parse>;
    try {
      tokens = this.parse(part as string);
    } catch {
      const whole = this.count - (this.level > this.recordLevel ? 1 : 0);
      this.report('broken-json', `Its JSON breaks off after ${whole} whole records. The rest was not read.`);
      return false;
    }
    if (tokens !== none) for (const token of getManyValues(tokens)) this.take(token);
    return true;
  }

  private take(token: Token): void {
    const { name } = token;
    if (name === 'startObject' || name === 'startArray') this.enter(name);
    if (this.record) this.assemble(this.record, token);
    if (name === 'endObject' || name === 'endArray') this.leave();
  }

  private enter(name: Token['name']): void {
    if (this.level === 0) this.recordLevel = name === 'startArray' ? 1 : 0;
    if (this.level++ === this.recordLevel) [this.record, this.size, this.count] = [new Assembler(), 0, this.count + 1];
    if (this.level > MAX_NESTING) this.refuse('nesting-too-deep', 'nests more than 256 levels deep');
  }

  private leave(): void {
    if (--this.level !== this.recordLevel) return;
    if (this.record) this.onRecord(this.record.current);
    this.record = null;
  }

  private assemble(record: Assembler, token: Token): void {
    if (token.name === 'stringChunk') this.pieces.push(token.value);
    else if (token.name !== 'endString') record.consume(token);
    else record.stringValue(this.pieces.splice(0).join(''));
  }

  private refuse(rule: 'record-too-large' | 'nesting-too-deep', reason: string): void {
    if (this.record) this.report(rule, `Conversation ${this.count} of this file ${reason}, so it was not read.`);
    [this.record, this.pieces] = [null, []];
  }
}
