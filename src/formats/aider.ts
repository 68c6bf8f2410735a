import { dirname } from 'node:path';
import { isProse } from '../files/kinds.js';
import { withIdsOfMarkedPrompt } from '../migrations/aider.js';
import { parseText } from '../tags/parse-text.js';
import { describeDocument, hidesTag } from './shared/document.js';
import { elementRemover, withoutThinking } from './shared/injected.js';
import { withMarks } from './shared/line-marks.js';
import { append, speech } from './shared/messages.js';
import { readProse } from './shared/prose.js';
import { timeOf } from './shared/time.js';
import type { Log, TextFormat } from './types.js';

const CHAT_START = /^# aider chat started at (.*)$/m;
/** Only the first line of the tool's output has the mark, and only the last ends in two spaces. */
const TOOL_OUTPUT = /^>(?: .*(?:(?<! {2})(?:\n(?!> |#### |# aider chat).*(?<! {2}))*\n(?!> |#### ).* {2})?)?$/gm;
/** These ask the model something. The other commands only work the tool. */
const COMMAND = /^\/(?:(?:ask|code|architect|context)\s+|[\w-]+(?:\s[\s\S]*)?$)|^![\s\S]*|^<blank>$/;

const withoutReasoning = elementRemover(['thinking-content-\\w+']);

/** One file holds every chat in a repository. */
export const aider: TextFormat = {
  name: 'aider',
  tool: 'Aider',
  places: ['./.aider.chat.history.md'],
  claims: ({ kind, name, head }) =>
    isProse(kind) &&
    (name.endsWith('.aider.chat.history.md') || /^(?:\xef\xbb\xbf)?\s*# aider chat started at /.test(head)),
  async readText(input, account) {
    const prose = await readProse(input);
    const text = prose.text.replace(TOOL_OUTPUT, (output) => '\0'.repeat(output.length));
    // Each typed line ends in two spaces, unless an editor has trimmed them. That tells it from a reply's heading.
    const typed = /^#### .* {2}$/m.test(text) ? '^#### .* {2}$' : '^####(?: .*)?$';
    const marks = [...text.matchAll(new RegExp(`${CHAT_START.source}|(${typed}(?:\\n${typed})*)`, 'gm'))];

    const said = marks.flatMap(({ 0: mark, 1: started, 2: prompt = '', index }, at) => {
      const [start, end] = [index + mark.length, marks[at + 1]?.index ?? text.length];
      const words = speech('user', prompt.replace(/^#### ?| {2}$/gm, '').replace(COMMAND, ''));
      const reply = speech(
        prompt ? 'assistant' : null,
        withoutThinking(withoutReasoning(text.slice(start, end).replace(/\0+\n?/g, ''))),
      );
      return [
        { ...withIdsOfMarkedPrompt(prompt, words), started, start: index, end: start },
        { ...reply, started: undefined, start, end },
      ];
    });

    if (hidesTag(prose.text, said)) {
      account({ ...prose, text: prose.text.replace(/^#### .*/gm, (line) => ' '.repeat(line.length)) });
    }
    const document = describeDocument(parseText(text, input.name), prose);
    const logs: Log[] = [];
    let time: number | null = null;
    for (const { started, start, end, ...message } of withMarks(prose, said)) {
      // The start of a chat is the only time that it records.
      if (started) time = timeOf(started.trim());
      if (started || logs.length === 0)
        logs.push({ messages: [], session: null, folder: dirname(input.name), document });
      append(logs.at(-1)?.messages ?? [], message, time, message.marks);
    }
    return logs;
  },
};
