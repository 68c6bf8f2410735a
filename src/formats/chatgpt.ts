import { type Fields, fieldsOf, isFields, listOf, stringOf } from '../common/json.js';
import { joinBlocks, SILENCE, type Speech, speech } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { Entry, WholeFormat } from '../sources/transcript.js';

const HIDING_FLAGS = ['is_visually_hidden_from_conversation', 'is_user_system_message', 'is_thinking_preamble_message'];

export const chatgpt: WholeFormat = {
  name: 'chatgpt',
  recognises: ({ mapping }) => Object.values(fieldsOf(mapping)).some((node) => 'message' in fieldsOf(node)),
  // "Branch in new chat" copies the messages with their ids into another conversation.
  lineage: (record) => [nameOf(record), nodesOf(record).find(isPrompt)?.id ?? null],
  read: (record) => ({
    entries: nodesOf(record).map(entryOf),
    name: nameOf(record),
    leaf: stringOf(record.current_node) ?? undefined,
    title: stringOf(record.title),
    updated: timeOf(record.update_time),
  }),
};

interface Node {
  id: string;
  parent: string | null;
  message: Fields;
  time: number | null;
}

function nameOf(record: Fields): string | null {
  return stringOf(record.conversation_id) ?? stringOf(record.id);
}

/** Oldest first, which the mapping is not. */
function nodesOf({ mapping }: Fields): Node[] {
  const nodes = Object.entries(fieldsOf(mapping)).map(([id, node]) => {
    const message = fieldsOf(fieldsOf(node).message);
    return { id, parent: stringOf(fieldsOf(node).parent), message, time: timeOf(message.create_time) };
  });
  return nodes.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
}

function isPrompt({ message }: Node): boolean {
  return fieldsOf(message.author).role === 'user' && isShown(message);
}

function entryOf({ id, parent, message, time }: Node): Entry {
  return { id, parent, ...speechOf(message), time, marks: [] };
}

function speechOf(message: Fields): Speech {
  const { role } = fieldsOf(message.author);
  if ((role !== 'user' && role !== 'assistant') || !isShown(message)) return SILENCE;
  return speech(role, joinBlocks(listOf(fieldsOf(message.content).parts).map(textOfPart)));
}

function isShown({ content, recipient, channel, metadata }: Fields): boolean {
  const type = fieldsOf(content).content_type;
  const isHidden = channel === 'analysis' || HIDING_FLAGS.some((flag) => fieldsOf(metadata)[flag]);
  return (type === 'text' || type === 'multimodal_text') && (recipient ?? 'all') === 'all' && !isHidden;
}

function textOfPart(part: unknown): string {
  const text = isFields(part) && part.content_type === 'audio_transcription' ? part.text : part;
  return typeof text === 'string' ? text : '';
}
