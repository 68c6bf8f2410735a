import { readTimestamp } from '../../plugins/remark-savepoint/syntax.js';
import { fieldsOf } from '../common/json.js';
import { queryIn, replyIn } from './shared/injected.js';
import { append, joinBlocks, marksAt, speech, textBlocks } from './shared/messages.js';
import { isCursorSubagentLog } from './shared/subagent-logs.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, StreamedFormat } from './types.js';

export const cursor: StreamedFormat = {
  name: 'cursor',
  tool: 'Cursor',
  places: ['~/.cursor/projects'],
  recognises: (record) => 'role' in record && 'content' in fieldsOf(record.message),
  open(path, sourceAt) {
    const messages: LogMessage[] = [];
    const isSubagent = isCursorSubagentLog(path, sourceAt);
    return {
      messages,
      add({ role, message }, { line }) {
        const text = isSubagent ? '' : joinBlocks(textBlocks(fieldsOf(message).content));
        if (role === 'user') append(messages, speech(role, queryIn(text)), timeIn(text), marksAt(line));
        if (role === 'assistant') append(messages, speech(role, replyIn(text)), null, marksAt(line));
      },
      finish: () => ({ messages, session: null }),
    };
  },
};

/** As in `Friday, Jan 2, 2026, 3:04 PM (UTC+1)`. */
function timeIn(text: string): number | null {
  return timeOf(readTimestamp(/<timestamp>\w+, ([^<]*)/.exec(text)?.[1] ?? '')?.timestamp);
}
