import { type Fields, fieldsOf, isFields, jsonIn, listOf, stringOf } from '../common/json.js';
import { joinBlocks, omissionsIn, SILENCE, speech } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, Omission, Speech, WholeFormat } from './types.js';

const HIDING_FLAGS = ['is_visually_hidden_from_conversation', 'is_user_system_message', 'is_thinking_preamble_message'];

const WIDGET_STATE = 'The latest state of the widget is:';

export const chatgpt: WholeFormat = {
  name: 'chatgpt',
  recognises: ({ mapping }) => Object.values(fieldsOf(mapping)).some((node) => 'message' in fieldsOf(node)),
  // "Branch in new chat" copies the messages with their ids into another conversation.
  sharedIds: (record) => [sessionOf(record), nodesOf(record).find(isPrompt)?.id ?? null],
  read: (record) => ({
    messages: messagesOf(nodesOf(record)),
    session: sessionOf(record),
    leaf: stringOf(record.current_node) ?? undefined,
    title: stringOf(record.title),
    updated: timeOf(record.update_time),
  }),
};

interface MappingNode {
  id: string;
  parent: string | null;
  message: Fields;
  time: number | null;
}

function sessionOf(record: Fields): string | null {
  return stringOf(record.conversation_id) ?? stringOf(record.id);
}

/** Oldest first, which the mapping is not. */
function nodesOf({ mapping }: Fields): MappingNode[] {
  const nodes = Object.entries(fieldsOf(mapping)).map(([id, node]) => {
    const message = fieldsOf(fieldsOf(node).message);
    return { id, parent: stringOf(fieldsOf(node).parent), message, time: timeOf(message.create_time) };
  });
  return nodes.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
}

function isPrompt({ message }: MappingNode): boolean {
  return fieldsOf(message.author).role === 'user' && isShown(message);
}

function messagesOf(nodes: MappingNode[]): LogMessage[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const reports = new Map(nodes.map(({ id, message }) => [id, reportIn(message)]));
  /** The state of a report's widget is logged again with later messages. */
  const isRepeated = ({ id, parent }: MappingNode) => {
    const passed = new Set([id]);
    for (let above = parent; above && !passed.has(above); above = byId.get(above)?.parent ?? null) {
      if (reports.get(above)?.text === reports.get(id)?.text) return true;
      passed.add(above);
    }
    return false;
  };
  return nodes.map((node) => {
    const { id, parent, message, time } = node;
    const report = reports.get(id);
    const said = report && !isRepeated(node) ? report : speechOf(message);
    return { id, parent, ...said, time, marks: [] };
  });
}

/** Deep Research shows its report in a widget, whose state a tool's message holds. */
function reportIn({ author, content, metadata }: Fields): Speech | undefined {
  if (fieldsOf(author).role !== 'tool') return undefined;
  const { widget_state, tool_response_metadata } = fieldsOf(fieldsOf(metadata).chatgpt_sdk);
  const text = textOfPart(listOf(fieldsOf(content).parts)[0]);
  const quoted = text.startsWith(WIDGET_STATE) && text.slice(WIDGET_STATE.length);
  const report = [widget_state, fieldsOf(tool_response_metadata).venus_widget_state, quoted]
    .map((state) => fieldsOf((isFields(state) ? state : jsonIn(state)).report_message))
    .map((message) => speech('assistant', joinBlocks(listOf(fieldsOf(message.content).parts).map(textOfPart))))
    .find(({ role }) => role);
  return report && { ...report, isAside: true };
}

function speechOf(message: Fields): Speech {
  const { role } = fieldsOf(message.author);
  const parts = listOf(fieldsOf(message.content).parts);
  if (message.recipient === 'canmore.create_textdoc') return speech('assistant', '', ['Artifact']);
  if (!isShown(message)) return SILENCE;
  // A picture that the model made is logged as a tool's output.
  if (role === 'tool') return speech('assistant', '', omissionsIn(parts));
  if (role !== 'user' && role !== 'assistant') return SILENCE;
  return speech(role, joinBlocks(parts.map(textOfPart)), [...omissionsIn(parts), ...documentsOf(message)]);
}

/** An uploaded image is listed here too, and among the parts. */
function documentsOf({ metadata }: Fields): Omission[] {
  const uploads = listOf(fieldsOf(metadata).attachments).map(fieldsOf);
  return uploads.filter(({ width }) => !width).map(() => 'Attachment');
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
