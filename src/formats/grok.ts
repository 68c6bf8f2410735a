import { type Fields, fieldsOf, isFields, listOf, stringOf } from '../common/json.js';
import { elementRemover, withoutThinking } from './shared/injected.js';
import { ARTIFACT, attachmentsIn, SILENCE, speech } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, Omission, Speech, WholeFormat } from './types.js';

const withoutCards = elementRemover(['grok:render', 'xai:tool_usage_card'], { hasAttributes: true });
const withoutArtifacts = elementRemover(['xaiArtifact'], { hasAttributes: true, replace: () => ARTIFACT });

export const grok: WholeFormat = {
  name: 'grok',
  recognises: ({ conversation, responses }) => isFields(conversation) && Array.isArray(responses),
  sharedIds: ({ conversation }) => [sessionOf(fieldsOf(conversation))],
  read(record) {
    const conversation = fieldsOf(record.conversation);
    const session = sessionOf(conversation);
    const idOf = (id: unknown) => stringOf(id) && `${session} ${id}`;
    const responses = listOf(record.responses).map((item) => fieldsOf(fieldsOf(item).response));
    // Older exports name no parents, and are one line.
    const hasParents = responses.some(({ parent_response_id }) => parent_response_id);
    const messages: LogMessage[] = [];
    for (const response of responses) {
      messages.push({
        id: idOf(response.response_id ?? response._id) ?? `#${messages.length}`,
        parent: hasParents ? idOf(response.parent_response_id) : (messages.at(-1)?.id ?? null),
        ...speechOf(response),
        time: timeIn(response.create_time),
        marks: [],
      });
    }
    const { title, leaf_response_id, modify_time } = conversation;
    return {
      messages,
      session,
      title: stringOf(title),
      leaf: idOf(leaf_response_id) ?? undefined,
      updated: timeIn(modify_time),
    };
  },
};

function sessionOf({ conversation_id, id }: Fields): string | null {
  return stringOf(conversation_id ?? id);
}

function speechOf(response: Fields): Speech {
  const { sender, message, is_control, file_attachments, image_attachments, generated_image_urls } = response;
  const [role, text] = [stringOf(sender)?.toLowerCase(), stringOf(message) ?? ''];
  const images = [image_attachments, generated_image_urls].flatMap(listOf).map((): Omission => 'Image');
  if (is_control) return SILENCE;
  if (role === 'human') return speech('user', text, [...images, ...attachmentsIn(file_attachments)]);
  return role === 'assistant' ? speech(role, withoutArtifacts(withoutCards(withoutThinking(text))), images) : SILENCE;
}

/** ISO, or a date as MongoDB writes one. */
function timeIn(value: unknown): number | null {
  const { $date: date = value } = fieldsOf(value);
  const written = fieldsOf(date).$numberLong ?? date;
  return timeOf(written) ?? timeOf(Number(stringOf(written)));
}
