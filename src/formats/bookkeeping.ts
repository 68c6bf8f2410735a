import { fieldsOf, listOf } from '../common/json.js';
import type { WholeFormat } from './types.js';

const SHAPES = [
  ['display', 'timestamp', 'project'], // Claude Code's history.jsonl
  ['session_id', 'ts', 'text'], // Codex's history.jsonl
  ['sessionId', 'messageId', 'message'], // Gemini CLI's logs.json
  ['role', 'parts'], // Gemini CLI's checkpoints
  ['uuid', 'prompt_template'], // Claude.ai's projects.json
  ['conversations_memory'], // Claude.ai's memories.json
];

/** Files that tools keep beside their logs. They repeat prompts and instructions, and are all machinery. */
export const bookkeeping: WholeFormat = {
  name: 'bookkeeping',
  recognises(record) {
    const item = fieldsOf(listOf(record.history)[0] ?? record);
    return SHAPES.some((keys) => keys.every((key) => key in item));
  },
  read: () => ({ messages: [], session: null }),
};
