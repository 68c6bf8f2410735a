import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { append, joinBlocks, speech, textBlocks } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { Entry, StreamedFormat, WholeFormat } from '../sources/transcript.js';
import { withoutInjected, withoutThinking } from './injected.js';

const TIME_KEYS = ['timestamp', 'created_at', 'createdAt', 'create_time', 'created', 'time', 'ts', 'date'];

/** Each record holds a list of messages. */
export const messageLists: WholeFormat = {
  name: 'jsonl',
  recognises: ({ messages }) => listOf(messages).some((message) => isMessage(fieldsOf(message))),
  read(record) {
    const entries: Entry[] = [];
    for (const message of listOf(record.messages)) addMessage(entries, fieldsOf(message), null);
    return { entries, name: null, title: stringOf(record.title) };
  },
};

/** Each record is one message. */
export const bareMessages: StreamedFormat = {
  name: 'jsonl',
  recognises: isMessage,
  open() {
    const entries: Entry[] = [];
    return {
      entries,
      add: (record, { line }) => addMessage(entries, record, line),
      finish: () => ({ entries, name: null }),
    };
  },
};

function isMessage(record: Fields): boolean {
  return typeof record.role === 'string' && 'content' in record;
}

function addMessage(entries: Entry[], message: Fields, line: number | null): void {
  const { content, channel, recipient } = message;
  if (channel === 'analysis' || (recipient ?? 'all') !== 'all') return;
  const role = stringOf(message.role)?.toLowerCase();
  const text = withoutInjected(joinBlocks(textBlocks(content)));
  const time = TIME_KEYS.map((key) => timeOf(message[key])).find((found) => found !== null) ?? null;
  if (role === 'user' || role === 'human') append(entries, speech('user', text), time, line);
  if (role === 'assistant') append(entries, speech(role, withoutThinking(text)), time, line);
}
