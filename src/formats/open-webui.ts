import { groupBy } from '../common/group.js';
import { type Fields, fieldsOf, stringOf } from '../common/json.js';
import { elementRemover, withoutThinking } from './shared/injected.js';
import { attachmentsIn, joinBlocks, SILENCE, speech, textBlocks, textForIds } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, Speech, WholeFormat } from './types.js';

/** Reasoning, tool calls and code runs are `details` with a type. One without is part of the reply. */
const withoutMachinery = elementRemover(['details(?= type=)'], { hasAttributes: true });

export const openWebUi: WholeFormat = {
  name: 'open-webui',
  recognises: (record) => Object.values(messagesIn(record)).some((message) => 'role' in fieldsOf(message)),
  hints: (record) => Object.keys(messagesIn(record)).slice(0, 1),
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
    const numbers = 'messages' in record ? numbersOf(messages) : new Map();
    const idOf = (id: string) => numbers.get(id) ?? id;
    const leaf = stringOf(fieldsOf(history).currentId);
    return {
      messages: messages.map((one) => ({ ...one, id: idOf(one.id), parent: one.parent && idOf(one.parent) })),
      session: stringOf(record.id),
      title: stringOf(title ?? record.title),
      leaf: leaf ? idOf(leaf) : undefined,
      updated: timeOf(record.updated_at),
    };
  },
};

/** The first release read an older export as a plain list, so the messages of its first branch keep their numbers. */
function numbersOf(messages: LogMessage[]): Map<string, string> {
  const children = groupBy(messages, ({ parent }) => parent);
  const numbers = new Map<string, string>();
  for (let message = children.get(null)?.[0]; message; message = children.get(message.id)?.[0]) {
    if (textForIds(message) !== '') numbers.set(message.id, String(numbers.size));
  }
  return numbers;
}

/** An older export has the chat itself where a newer one wraps it. */
function messagesIn(record: Fields): Fields {
  return fieldsOf(fieldsOf(fieldsOf(record.chat ?? record).history).messages);
}

function speechOf({ role, content, files }: Fields): Speech {
  const text = joinBlocks(textBlocks(content));
  if (role === 'user') return speech(role, text, attachmentsIn(files));
  return role === 'assistant' ? speech(role, withoutThinking(withoutMachinery(text)), attachmentsIn(files)) : SILENCE;
}
