import { MONTH_NAMES } from '../../plugins/remark-savepoint/syntax.js';
import { fieldsOf } from '../common/json.js';
import { append, joinBlocks, speech, textBlocks } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { Entry, StreamedFormat } from '../sources/transcript.js';
import { contentOf, elementRemover, withoutInjected, withoutThinking } from './injected.js';

const TIMESTAMP =
  /<timestamp>\w+, (\w{3})\w* (\d+), (\d{4}),? (?:at )?(\d+):(\d\d)\s?([AP]M)? \(UTC(?:([+-])(\d+)(?::(\d\d))?)?\)/;

const withoutContext = elementRemover([
  'timestamp',
  'user_info',
  'git_status',
  'project_layout',
  'additional_data',
  'code_selection',
  'external_links',
  'agent_transcripts',
  'cursor_commands',
  '(?:[a-z_]{1,30}_)?(?:files|rules|skills)',
]);

export const cursor: StreamedFormat = {
  name: 'cursor',
  recognises: (record) => 'role' in record && 'content' in fieldsOf(record.message),
  open(path) {
    const entries: Entry[] = [];
    const isSubagent = /[\\/]subagents[\\/][^\\/]+$/.test(path);
    return {
      entries,
      add({ role, message }, { line }) {
        const text = isSubagent ? '' : joinBlocks(textBlocks(fieldsOf(message).content));
        if (role === 'user') append(entries, speech(role, queryIn(text)), timeIn(text), line);
        if (role === 'assistant') append(entries, speech(role, replyIn(text)), null, line);
      },
      finish: () => ({ entries, name: null }),
    };
  },
};

/** What was typed, without the context that Cursor puts around it. */
export function queryIn(text: string): string {
  const rest = withoutContext(withoutInjected(text));
  return contentOf(rest, 'user_query') ?? rest;
}

export function replyIn(text: string): string {
  return withoutThinking(withoutInjected(text))
    .trimEnd()
    .replace(/\[REDACTED\]$/, '');
}

/** As in `Friday, Jan 2, 2026, 3:04 PM (UTC+1)`. */
function timeIn(text: string): number | null {
  const [, month = '', day, year, hour, minute, half, sign, zoneHours = 0, zoneMinutes = 0] =
    TIMESTAMP.exec(text) ?? [];
  const monthIndex = MONTH_NAMES.findIndex((name) => name.slice(0, 3).toLowerCase() === month.toLowerCase());
  if (monthIndex < 0) return null;
  const hours = half ? (Number(hour) % 12) + (half === 'PM' ? 12 : 0) : Number(hour);
  const ahead = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return timeOf(Date.UTC(Number(year), monthIndex, Number(day), hours, Number(minute) - ahead));
}
