// A log without a tag matters only if it continues one with a tag, or is continued by one. Its first and last records
// say enough to tell, so the rest of it is not read.
import { type Fields, fieldsOf, parseJson } from '../../common/json.js';
import { readSlice } from '../../files/open.js';
import type { SourceFile } from '../../files/types.js';
import { formatOfRecord } from '../index.js';
import type { JsonFormat } from '../types.js';

/** Bookkeeping records come before the first message and after the last, but never this many. */
const LINES_TRIED = 40;
/** Most records are short, but one may hold a pasted file. */
const SLICE_BYTES = [4 * 1024, 32 * 1024, 512 * 1024];
const EXPORT_KEY = /"(?:mapping|history)"\s*:\s*\{|"(?:chat_messages|responses)"\s*:\s*\[/;

export function sharedIdsOfRecord(format: JsonFormat | undefined, record: Fields): string[] {
  return (format?.sharedIds?.(record) ?? []).filter((id) => id !== null);
}

/** Null for an export, each of whose conversations has shared ids of its own. */
export function sharedIdsOfFile({ path, size }: SourceFile): string[] | null {
  const search = (isFromEnd: boolean) => {
    for (const length of SLICE_BYTES) {
      const text = readSlice(path, isFromEnd ? Math.max(size - length, 0) : 0, length).toString('latin1');
      const lines = text.split('\n');
      const found = firstSharedIds(isFromEnd ? lines.reverse() : lines);
      if (found?.sharedIds.length) return found;
      if (!isFromEnd && EXPORT_KEY.test(text)) return null;
      if (found || size <= length) break;
    }
    return { sharedIds: [] };
  };
  const first: ReturnType<typeof firstSharedIds> = search(false);
  return first && [...first.sharedIds, ...((first.format?.sharedIdsChange && search(true)?.sharedIds) || [])];
}

/** Null when the lines ran out before anything could be said. */
function firstSharedIds(lines: string[]): { format?: JsonFormat | undefined; sharedIds: string[] } | null {
  for (const line of lines.slice(0, LINES_TRIED)) {
    const record = fieldsOf(
      /^(?:\xef\xbb\xbf)?\{\s*"/.test(line) && line.trimEnd().endsWith('}') && parseJson(line.slice(line.indexOf('{'))),
    );
    const format = formatOfRecord(record);
    const sharedIds = sharedIdsOfRecord(format, record);
    if (sharedIds.length > 0 || (format && !format.sharedIds) || record.isSidechain) return { format, sharedIds };
  }
  return lines.length > LINES_TRIED ? { sharedIds: [] } : null;
}
