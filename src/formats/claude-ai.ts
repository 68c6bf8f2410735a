import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { joinBlocks, SILENCE, type Speech, speech, textBlocks } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { Entry, WholeFormat } from '../sources/transcript.js';
import { elementRemover, withoutInjected, withoutThinking } from './injected.js';

const ROOT = '00000000-0000-4000-8000-000000000000';
const FILLER = /(?:```\n)?This block is not supported on your current device yet\.(?:\n```)?/g;

const withoutArtifacts = elementRemover(['antArtifact']);

export const claudeAi: WholeFormat = {
  name: 'claude-ai',
  recognises: (record) => Array.isArray(record.chat_messages),
  lineage: (record) => [stringOf(record.uuid)],
  read(record) {
    const entries: Entry[] = [];
    for (const message of listOf(record.chat_messages).map(fieldsOf)) {
      const parent = stringOf(message.parent_message_uuid) ?? entries.at(-1)?.id ?? ROOT;
      entries.push({
        id: stringOf(message.uuid) ?? `#${entries.length}`,
        parent: parent === ROOT ? null : parent,
        ...speechOf(message),
        time: timeOf(message.created_at),
        marks: [],
      });
    }
    return {
      entries,
      name: stringOf(record.uuid),
      leaf: stringOf(record.current_leaf_message_uuid) ?? undefined,
      title: stringOf(record.name),
      updated: timeOf(record.updated_at),
    };
  },
};

function speechOf({ sender, content, text: flatText }: Fields): Speech {
  // The flat text mixes in whatever the other blocks hold, thinking included.
  const isOnlyText = listOf(content).every((block) => fieldsOf(block).type === 'text');
  const text = withoutInjected(joinBlocks(textBlocks(content)) || (isOnlyText && stringOf(flatText)) || '');
  if (sender === 'human') return speech('user', text);
  return sender === 'assistant' ? speech(sender, withoutArtifacts(withoutThinking(text)).replace(FILLER, '')) : SILENCE;
}
