import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { attachmentsIn, joinBlocks, speech, textBlocks } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, Omission, WholeFormat } from './types.js';

/** Its older export has the file name and the `mapping` of ChatGPT's, and so must be tried first. */
export const deepseek: WholeFormat = {
  name: 'deepseek',
  recognises: (record) => nodesOf(record).some(({ message }) => 'fragments' in message),
  sharedIds: ({ id }) => [stringOf(id)],
  read(record) {
    const session = stringOf(record.id);
    // Every chat numbers its messages from 1.
    const idOf = (node: string) => `${session} ${node}`;
    const messages = nodesOf(record).flatMap(({ id, parent, message }) =>
      messagesOf(message, idOf(id), parent && idOf(parent)),
    );
    // An object lists its numbered keys first, and the root must not seem to follow them.
    messages.sort((a, b) => Number(a.parent !== null) - Number(b.parent !== null));
    const current = stringOf(record.current_message_id);
    return {
      messages,
      session,
      leaf: current ? idOf(current) : undefined,
      title: stringOf(record.title),
      updated: timeOf(record.updated_at),
    };
  },
};

/** From format 3, each chat is a file with a list of messages. */
function nodesOf({ mapping, messages }: Fields): { id: string; parent: string | null; message: Fields }[] {
  const listed = listOf(messages).map((message) => [
    fieldsOf(message).id,
    { parent: fieldsOf(message).parent_id, message },
  ]);
  return [...Object.entries(fieldsOf(mapping)), ...listed].map(([id, node]) => ({
    id: String(id),
    parent: stringOf(fieldsOf(node).parent),
    message: fieldsOf(fieldsOf(node).message),
  }));
}

/** The types of its fragments say who spoke. One node can hold a request, a response, or both. */
function messagesOf({ fragments, files, inserted_at }: Fields, id: string, parent: string | null): LogMessage[] {
  const ofType = (type: string) =>
    listOf(fragments)
      .map(fieldsOf)
      .filter((fragment) => fragment.type === type);
  const textOf = (type: string) => joinBlocks(ofType(type).flatMap(({ content }) => textBlocks(content)));
  const uploads = ofType('FILE')
    .flatMap((fragment) => listOf(fragment.files))
    .map((file): Omission => (fieldsOf(file).is_image ? 'Image' : 'Attachment'));
  const prompt = speech('user', textOf('REQUEST'), textOf('RESPONSE') ? [] : [...attachmentsIn(files), ...uploads]);
  const reply = speech('assistant', textOf('RESPONSE').replace(/ ?\[(?:citation|reference):\d+\]/g, ''));
  const time = timeOf(inserted_at);
  return [
    { id: `${id} request`, parent, ...prompt, time, marks: [] },
    { id, parent: `${id} request`, ...reply, time, marks: [] },
  ];
}
