import type { Fields } from '../common/json.js';
import type { LogFormat } from '../sources/transcript.js';
import { bookkeeping } from './bookkeeping.js';
import { chatgpt } from './chatgpt.js';
import { claudeAi } from './claude-ai.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { cursor } from './cursor.js';
import { geminiCli } from './gemini-cli.js';
import { bareMessages, messageLists } from './generic.js';

/** In the order in which they are tried. */
export const logFormats: LogFormat[] = [
  claudeCode,
  codex,
  geminiCli,
  cursor,
  chatgpt,
  claudeAi,
  messageLists,
  bareMessages,
  bookkeeping,
];

export function formatOf(record: Fields): LogFormat | undefined {
  return logFormats.find((format) => format.recognises(record));
}
