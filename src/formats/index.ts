import type { Fields } from '../common/json.js';
import { aider } from './aider/index.js';
import { bookkeeping } from './bookkeeping.js';
import { chatgpt } from './chatgpt.js';
import { claudeAi } from './claude-ai.js';
import { claudeCode } from './claude-code/index.js';
import { codex } from './codex/index.js';
import { copilotChat } from './copilot-chat/index.js';
import { copilotCli } from './copilot-cli.js';
import { cursor } from './cursor.js';
import { cursorDatabase } from './cursor-database.js';
import { decisionRecord } from './decision-record/index.js';
import { deepseek } from './deepseek.js';
import { geminiCli } from './gemini-cli.js';
import { geminiTakeout } from './gemini-takeout.js';
import { bareMessages, messageLists } from './generic.js';
import { grok } from './grok.js';
import { note } from './note.js';
import { openWebUi } from './open-webui.js';
import { openCode } from './opencode/index.js';
import { specStory } from './specstory/index.js';
import type { JsonFormat, SourceFormat } from './types.js';
import { webPage } from './web-page.js';

/** In the order in which they are tried. */
export const formats: SourceFormat[] = [
  claudeCode,
  codex,
  geminiCli,
  cursor,
  cursorDatabase,
  copilotChat,
  copilotCli,
  openCode,
  deepseek,
  chatgpt,
  claudeAi,
  geminiTakeout,
  grok,
  openWebUi,
  messageLists,
  bareMessages,
  bookkeeping,
  aider,
  specStory,
  decisionRecord,
  webPage,
  note,
];

const jsonFormats = formats.filter((format) => 'recognises' in format);

export function formatOfRecord(record: Fields): JsonFormat | undefined {
  return jsonFormats.find((format) => format.recognises(record));
}
