import type { Fields } from '../common/json.js';
import { bookkeeping } from './bookkeeping.js';
import { chatgpt } from './chatgpt.js';
import { claudeAi } from './claude-ai.js';
import { claudeCode } from './claude-code/index.js';
import { codex } from './codex/index.js';
import { cursor } from './cursor.js';
import { geminiCli } from './gemini-cli.js';
import { bareMessages, messageLists } from './generic.js';
import { note } from './note.js';
import type { Format, JsonFormat } from './types.js';
import { webPage } from './web-page.js';

/** In the order in which they are tried. */
export const formats: Format[] = [
  claudeCode,
  codex,
  geminiCli,
  cursor,
  chatgpt,
  claudeAi,
  messageLists,
  bareMessages,
  bookkeeping,
  webPage,
  note,
];

const jsonFormats = formats.filter((format) => 'recognises' in format);

export function formatOfRecord(record: Fields): JsonFormat | undefined {
  return jsonFormats.find((format) => format.recognises(record));
}
