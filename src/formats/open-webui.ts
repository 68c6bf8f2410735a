import { type Fields, fieldsOf, stringOf } from '../common/json.js';
import { withListNumbers } from '../migrations/open-webui.js';
import { elementRemover, withoutThinking } from './shared/injected.js';
import { attachmentsIn, joinBlocks, SILENCE, speech, textBlocks } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { Speech, WholeFormat } from './types.js';

/** Reasoning, tool calls and code runs are `details` with a type. One without is part of the reply. */
const withoutMachinery = elementRemover(['details(?= type=)'], { hasAttributes: true });

export const openWebUi: WholeFormat = {
  name: 'open-webui',
  recognises: (record) => Object.values(messagesIn(record)).some((message) => 'role' in fieldsOf(message)),
  sharedIds: (record) => Object.keys(messagesIn(record)).slice(0, 1),
  read(record) {
    const { title, history } = fieldsOf(record.chat ?? record);
    const messages = Object.entries(messagesIn(record)).map(([id, value]) => {
      const message = fieldsOf(value);
      return {
        id,
        parent: stringOf(message.parentId),
        ...speechOf(message),
        time: timeOf(message.timestamp),
        marks: [],
      };
    });
    return withListNumbers(record, {
      messages,
      session: stringOf(record.id),
      title: stringOf(title ?? record.title),
      leaf: stringOf(fieldsOf(history).currentId) || undefined,
      updated: timeOf(record.updated_at),
    });
  },
};

/** An older export has the chat itself where a newer one wraps it. */
function messagesIn(record: Fields): Fields {
  return fieldsOf(fieldsOf(fieldsOf(record.chat ?? record).history).messages);
}

function speechOf({ role, content, files }: Fields): Speech {
  const text = joinBlocks(textBlocks(content));
  if (role === 'user') return speech(role, text, attachmentsIn(files));
  return role === 'assistant' ? speech(role, withoutThinking(withoutMachinery(text)), attachmentsIn(files)) : SILENCE;
}
