import { fieldsOf, parseJson } from '../common/json.js';
import { formatOf } from '../formats/index.js';
import { LINE_FEED } from './encoding.js';
import type { LogFormat } from './transcript.js';

/** Bookkeeping records come before the first message and after the last, but never this many. */
const LINES_TRIED = 40;
const EXPORT_KEY =
  /"(?:mapping"\s*:\s*\{\s*"[^"]*"\s*:\s*\{\s*"(?:id|message|parent|children)"|chat_messages"\s*:\s*\[)/;

/** The keys that a log shares with its relatives, from its first and last bytes alone. */
export function lineageOf(head: Buffer, tail: Buffer): string[] {
  const { format, keys } = firstKeys(linesForward(head));
  return format?.lineageGrows ? [...new Set([...keys, ...firstKeys(linesBackward(tail)).keys])] : keys;
}

export function keysOf(format: LogFormat | undefined, record: unknown): string[] {
  return (format?.lineage?.(fieldsOf(record)) ?? []).filter((key) => key !== null);
}

export function isExport(head: string): boolean {
  return EXPORT_KEY.test(head);
}

function firstKeys(lines: Iterable<string>): { format?: LogFormat; keys: string[] } {
  let tried = 0;
  for (const line of lines) {
    const record = fieldsOf(line.trimEnd().endsWith('}') && parseJson(line.slice(line.indexOf('{'))));
    const format = formatOf(record);
    const keys = keysOf(format, record);
    if (keys.length > 0) return { format, keys };
    if ((format && !format.lineage) || record.isSidechain || ++tried === LINES_TRIED) break;
  }
  return { keys: [] };
}

function* linesForward(bytes: Buffer): Iterable<string> {
  for (let start = 0, end = 0; end !== -1; start = end + 1) {
    end = bytes.indexOf(LINE_FEED, start);
    yield bytes.toString('utf8', start, end === -1 ? undefined : end);
  }
}

function* linesBackward(bytes: Buffer): Iterable<string> {
  for (let end = bytes.length, start = 0; end > 0; end = start) {
    start = bytes.lastIndexOf(LINE_FEED, end - 1);
    yield bytes.toString('utf8', start + 1, end);
  }
}
