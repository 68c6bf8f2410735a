import { parseJson } from '../common/json.js';
import { bytesMayHoldTag } from './byte-search.js';
import { type Chunks, decode, LINE_FEED } from './encoding.js';
import { MAX_NESTING, MAX_RECORD_BYTES } from './limits.js';
import { outline } from './outline.js';
import type { Report } from './rules.js';
import type { Position } from './transcript.js';

/** `mayHoldTag` is false only when the record's bytes were searched in vain. */
export type OnRecord = (record: unknown, position: Position, mayHoldTag: boolean) => void;

/** Splits on line feeds alone, since the other line breaks of Unicode may stand raw inside a JSON string. */
export async function readJsonLines(chunks: Chunks, onRecord: OnRecord, report: Report): Promise<void> {
  let parts: Buffer[] = [];
  let [line, byte, length] = [1, 0, 0];

  const extendLine = (part: Buffer) => {
    length += part.length;
    if (length > MAX_RECORD_BYTES) parts = [];
    else parts.push(part);
  };
  const endLine = () => {
    if (length > MAX_RECORD_BYTES) report('record-too-large', 'This line is over 128 MB, so it was not read.', line);
    else readLine(parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts), { line, byte }, onRecord, report);
    [line, byte, length, parts] = [line + 1, byte + length + 1, 0, []];
  };

  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      extendLine(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }
    extendLine(chunk.subarray(start));
  }
  endLine();
}

function readLine(bytes: Buffer, position: Position, onRecord: OnRecord, report: Report): void {
  const text = decode(bytes).trim();
  if (text === '') return;
  const mayHoldTag = bytesMayHoldTag(bytes);
  const whole = mayNestTooDeep(text) ? undefined : parseJson(text);
  if (whole !== undefined) {
    onRecord(whole, position, mayHoldTag);
    return;
  }

  // Two writers can leave two records on one line, and a crash can leave half of one.
  for (const { start, end, depth } of outline(text)) {
    if (depth > MAX_NESTING) {
      report('nesting-too-deep', 'This line nests more than 256 levels deep, so it was not read.', position.line);
      return;
    }
    const record = parseJson(text.slice(start, end));
    const saved = record ?? recordAfterTear(text.slice(start));
    if (saved) onRecord(saved, position, mayHoldTag);
    if (record === undefined) {
      report('bad-line', 'This line is not complete JSON, so it was passed over.', position.line);
      return;
    }
  }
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

/** A writer that starts again after a crash puts its record straight after the torn one, with the same first key. */
function recordAfterTear(text: string): unknown {
  const firstKey = /^\{\s*"[^"]{1,40}"/.exec(text)?.[0];
  const rest = text.slice(firstKey ? Math.max(text.lastIndexOf(firstKey), 0) : 0);
  const [first] = outline(rest);
  return rest !== text && first && first.depth <= MAX_NESTING ? parseJson(rest) : undefined;
}
