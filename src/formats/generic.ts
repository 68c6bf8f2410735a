import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { withoutInjected, withoutThinking } from './shared/injected.js';
import { append, joinBlocks, marksAt, omissionsIn, speech, textBlocks } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, StreamedFormat, WholeFormat } from './types.js';

const TIME_KEYS = ['timestamp', 'created_at', 'createdAt', 'create_time', 'created', 'time', 'ts', 'date'];

/** Each record holds a list of messages. */
export const messageLists: WholeFormat = {
  name: 'jsonl',
  recognises: ({ messages }) => listOf(messages).some((message) => isMessage(fieldsOf(message))),
  read(record) {
    const messages: LogMessage[] = [];
    for (const message of listOf(record.messages)) addMessage(messages, fieldsOf(message), null);
    return { messages, session: null, title: stringOf(record.title) };
  },
};

/** Each record is one message. */
export const bareMessages: StreamedFormat = {
  name: 'jsonl',
  recognises: isMessage,
  open() {
    const messages: LogMessage[] = [];
    return {
      messages,
      add: (record, { line }) => addMessage(messages, record, line),
      finish: () => ({ messages, session: null }),
    };
  },
};

function isMessage(record: Fields): boolean {
  return typeof record.role === 'string' && 'content' in record;
}

function addMessage(messages: LogMessage[], message: Fields, line: number | null): void {
  const { content, channel, recipient } = message;
  if (channel === 'analysis' || (recipient ?? 'all') !== 'all') return;
  const role = stringOf(message.role)?.toLowerCase();
  const text = withoutInjected(joinBlocks(textBlocks(content)));
  const time = TIME_KEYS.map((key) => timeOf(message[key])).find((found) => found !== null) ?? null;
  if (role === 'user' || role === 'human')
    append(messages, speech('user', text, omissionsIn(content)), time, marksAt(line));
  if (role === 'assistant') append(messages, speech(role, withoutThinking(text)), time, marksAt(line));
}
