import { digest } from '../common/digest.js';
import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { joinBlocks, marksAt, SILENCE, type Speech, speech, textBlocks } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { Entry } from '../sources/transcript.js';
import { contentOf, withoutInjected } from './injected.js';

export interface ClaudeEntry extends Entry {
  kind?: 'prompt' | 'compaction';
  /** Shared by the lines of one reply. */
  reply?: string | null;
}

const OUTPUT_OPENING = /^\s*<(?:local-command-std|bash-|task-notification)/;
const UNTYPED_OPENING =
  /^\s*(?:\[Request interrupted|Base directory for this skill|This session is being continued from a previous|Caveat: The messages below were generated|Stop hook feedback:)/;
const COMMAND = /^\s*<command-(?:name|message|args)>/;

export function entryOf(record: Fields, line: number | null): ClaudeEntry | null {
  const { role, text } = speechOf(record);
  const time = timeOf(record.timestamp);
  // Nothing can point at a record without an id, so it matters only if it is a message.
  const id = stringOf(record.uuid) ?? (role && digest(String(time), text));
  if (id === null) return null;

  const entry: ClaudeEntry = { id, parent: parentOf(record), role, text, time, marks: role ? marksAt(line) : [] };
  if (role === 'assistant') entry.reply = stringOf(fieldsOf(record.message).id);
  else if (record.type === 'user' && (role || isWordlessPrompt(record))) entry.kind = 'prompt';
  else if (record.subtype === 'compact_boundary') entry.kind = 'compaction';
  return entry;
}

export function parentOf(record: Fields): string | null {
  return stringOf(record.parentUuid) ?? stringOf(record.logicalParentUuid);
}

function speechOf(record: Fields): Speech {
  if (isFlaggedAsMachinery(record)) return SILENCE;
  const { content, model } = fieldsOf(record.message);
  if (record.type === 'assistant' && model !== '<synthetic>') {
    return speech('assistant', withoutInjected(joinBlocks(textBlocks(content))));
  }
  if (record.type === 'user') return speech('user', typedIn(content));

  const { type, commandMode = 'prompt', prompt, isMeta } = fieldsOf(record.attachment);
  return type === 'queued_command' && commandMode === 'prompt' && !isMeta ? speech('user', typedIn(prompt)) : SILENCE;
}

function isFlaggedAsMachinery(record: Fields): boolean {
  return Boolean(
    record.isMeta || record.isCompactSummary || record.isVisibleInTranscriptOnly || record.sourceToolUseID,
  );
}

function typedIn(content: unknown): string {
  return joinBlocks(
    textBlocks(content).map((block) => {
      const text = withoutInjected(block);
      if (UNTYPED_OPENING.test(text) || OUTPUT_OPENING.test(block)) return '';
      return COMMAND.test(text) ? (contentOf(text, 'command-args') ?? '') : text;
    }),
  );
}

/** A bare slash command or a pasted image shows no text, yet a conversation can be rewound to it. */
function isWordlessPrompt(record: Fields): boolean {
  const { content } = fieldsOf(record.message);
  const hasImage = listOf(content).some((block) => fieldsOf(block).type === 'image');
  return !isFlaggedAsMachinery(record) && (hasImage || textBlocks(content).some((text) => COMMAND.test(text)));
}
