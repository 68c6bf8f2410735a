import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { attachmentsIn, joinBlocks, speech, textBlocks } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, WholeFormat } from './types.js';

/** Its export has the file name and the `mapping` of ChatGPT's, and so must be tried first. */
export const deepseek: WholeFormat = {
  name: 'deepseek',
  recognises: ({ mapping }) =>
    Object.values(fieldsOf(mapping)).some((node) => 'fragments' in fieldsOf(fieldsOf(node).message)),
  sharedIds: ({ id }) => [stringOf(id)],
  read({ id: session, title, updated_at, mapping }) {
    // Every chat numbers its messages from 1.
    const idOf = (node: string) => `${stringOf(session)} ${node}`;
    const messages = Object.entries(fieldsOf(mapping)).flatMap(([id, node]) => {
      const parent = stringOf(fieldsOf(node).parent);
      return messagesOf(fieldsOf(fieldsOf(node).message), idOf(id), parent && idOf(parent));
    });
    // An object lists its numbered keys first, and the root must not seem to follow them.
    messages.sort((a, b) => Number(a.parent !== null) - Number(b.parent !== null));
    return { messages, session: stringOf(session), title: stringOf(title), updated: timeOf(updated_at) };
  },
};

/** There are no roles. One node can hold a request, a response, or both. */
function messagesOf({ fragments, files, inserted_at }: Fields, id: string, parent: string | null): LogMessage[] {
  const textOf = (type: string) =>
    joinBlocks(
      listOf(fragments)
        .map(fieldsOf)
        .flatMap((one) => (one.type === type ? textBlocks(one.content) : [])),
    );
  const prompt = speech('user', textOf('REQUEST'), textOf('RESPONSE') ? [] : attachmentsIn(files));
  const reply = speech('assistant', textOf('RESPONSE').replace(/ ?\[(?:citation|reference):\d+\]/g, ''));
  const time = timeOf(inserted_at);
  return [
    { id: `${id} request`, parent, ...prompt, time, marks: [] },
    { id, parent: `${id} request`, ...reply, time, marks: [] },
  ];
}
