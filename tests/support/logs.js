// Small logs for tests of branches. A message's text is its name, and a name that ends in `*` carries a tag.
import { jsonl, tag } from './sources.js';

export const uuid = (name) => name && `${name.replace('*', '')}-0000-4000-8000-000000000000`;
const textOf = (name) => (name.endsWith('*') ? `${name}\n\n${tag(`Decided at ${name.slice(0, -1)}.`)}` : name);
const timeAt = (minute) => new Date(Date.UTC(2026, 0, 2, 3, minute)).toISOString();
const isPrompt = (name) => name.startsWith('u');

/** Rows are `[name, parent, minute, more]`. A name begins with u (prompt), a (reply), t (tool result) or s (system). */
export function claudeCode(rows, { id = uuid, sessionId = 's' } = {}) {
  const bodyOf = (name) => {
    if (name.startsWith('s')) return { type: 'system' };
    if (name.startsWith('t')) return { type: 'user', message: { content: [{ type: 'tool_result', content: name }] } };
    return { type: isPrompt(name) ? 'user' : 'assistant', message: { content: textOf(name) } };
  };
  return jsonl(
    rows.map(([name, parent, minute, more]) => ({
      uuid: id(name),
      parentUuid: parent && id(parent),
      sessionId,
      timestamp: timeAt(minute),
      ...bodyOf(name),
      ...more,
    })),
  );
}

/** Rows are names, or whole records. */
export function codex(meta, rows, startMinute = 0) {
  const recordOf = (row) => {
    if (typeof row !== 'string') return row;
    return {
      type: 'event_msg',
      payload: { type: isPrompt(row) ? 'user_message' : 'agent_message', message: textOf(row) },
    };
  };
  const records = [{ type: 'session_meta', payload: meta }, ...rows.map(recordOf)];
  return jsonl(records.map((record, index) => ({ timestamp: timeAt(startMinute + index), ...record })));
}

/** Rows are names, or whole records. */
export function geminiRecords(rows) {
  const messageOf = (name, index) => ({
    id: uuid(name),
    timestamp: timeAt(index),
    type: isPrompt(name) ? 'user' : 'gemini',
    content: textOf(name),
  });
  return rows.map((row, index) => (typeof row === 'string' ? messageOf(row, index) : row));
}

/** Rows are `[name, parent, minute]`. */
export function chatgpt(rows, more) {
  const nodeOf = ([name, parent, minute]) => ({
    parent: uuid(parent) ?? 'client-created-root',
    message: {
      author: { role: isPrompt(name) ? 'user' : 'assistant' },
      create_time: Date.parse(timeAt(minute)) / 1000,
      content: { content_type: 'text', parts: [textOf(name)] },
    },
  });
  const nodes = Object.fromEntries(rows.map((row) => [uuid(row[0]), nodeOf(row)]));
  return { conversation_id: 'c', mapping: { 'client-created-root': { message: null }, ...nodes }, ...more };
}

/** Rows are `[name, parent, minute]`. */
export function claudeAi(rows, more) {
  const messageOf = ([name, parent, minute]) => ({
    uuid: uuid(name),
    parent_message_uuid: uuid(parent) ?? '00000000-0000-4000-8000-000000000000',
    sender: isPrompt(name) ? 'human' : 'assistant',
    created_at: timeAt(minute),
    content: [{ type: 'text', text: textOf(name) }],
  });
  return { uuid: 'c', chat_messages: rows.map(messageOf), ...more };
}

/** Rows for one line of messages, a minute apart. */
export function line(names, parent = null, minute = 0) {
  const list = names.split(' ');
  return list.map((name, index) => [name, list[index - 1] ?? parent, minute + index]);
}
