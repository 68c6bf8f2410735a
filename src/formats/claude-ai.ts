import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { elementRemover, withoutInjected, withoutThinking } from './shared/injected.js';
import { ARTIFACT, attachmentsIn, joinBlocks, leftOut, SILENCE, speech, textBlocks } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, Speech, WholeFormat } from './types.js';

const ROOT = '00000000-0000-4000-8000-000000000000';
/** What the export's flat text has in place of a tool's block, or of an artifact. */
const FILLER = /(?:```\n)?This block is not supported on your current device yet\.(?:\n```)?/g;
const ARTIFACT_FILLER = /(?:```\n)?Viewing artifacts created via [^\n]{0,80} supported on mobile\.(?:\n```)?/g;

const withoutArtifacts = elementRemover(['antArtifact'], { hasAttributes: true, replace: () => ARTIFACT });

export const claudeAi: WholeFormat = {
  name: 'claude-ai',
  recognises: (record) => Array.isArray(record.chat_messages),
  sharedIds: (record) => [stringOf(record.uuid)],
  read(record) {
    const messages: LogMessage[] = [];
    for (const message of listOf(record.chat_messages).map(fieldsOf)) {
      const parent = stringOf(message.parent_message_uuid) ?? messages.at(-1)?.id ?? ROOT;
      messages.push({
        id: stringOf(message.uuid) ?? `#${messages.length}`,
        parent: parent === ROOT ? null : parent,
        ...speechOf(message),
        time: timeOf(message.created_at),
        marks: [],
      });
    }
    return {
      messages,
      session: stringOf(record.uuid),
      leaf: stringOf(record.current_leaf_message_uuid) ?? undefined,
      title: stringOf(record.name),
      updated: timeOf(record.updated_at),
    };
  },
};

function speechOf({ sender, content, text: flatText, attachments, files, files_v2 }: Fields): Speech {
  const blocks = listOf(content).map(fieldsOf);
  // The flat text mixes in whatever the other blocks hold, thinking included.
  const isOnlyText = blocks.every(({ type }) => type === 'text');
  const shown = blocks.map((block) => (block.type === 'tool_use' && block.name === 'artifacts' ? ARTIFACT : block));
  const text = withoutInjected(joinBlocks(textBlocks(shown)) || (isOnlyText && stringOf(flatText)) || '');
  if (sender === 'human') return speech('user', text, [attachments, files_v2 ?? files].flatMap(attachmentsIn));
  if (sender !== 'assistant') return SILENCE;
  const reply = withoutArtifacts(withoutThinking(text)).replace(FILLER, '').replace(ARTIFACT_FILLER, ARTIFACT);
  return speech(sender, joinBlocks(reply.split(ARTIFACT).flatMap(afterArtifact)));
}

function afterArtifact(text: string, index: number): string[] {
  return index === 0 ? [text.trimEnd()] : [leftOut('Artifact'), text.replace(/^\n+/, '').trimEnd()];
}
