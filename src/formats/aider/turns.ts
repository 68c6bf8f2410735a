import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { elementRemover, withoutThinking } from '../shared/injected.js';
import { speech } from '../shared/messages.js';
import type { Speech } from '../types.js';

const CHAT_START = /^# aider chat started at (.*)$/m;
/** These ask the model something. The other commands only work the tool. */
const COMMAND = /^\/(?:(?:ask|code|architect|context)\s+|[\w-]+(?:\s[\s\S]*)?$)|^![\s\S]*|^<blank>$/;

const withoutReasoning = elementRemover(['thinking-content-\\w+']);

/** A prompt or the start of a chat, and what follows it. */
export interface Turn {
  /** Set at the start of a chat, which is the only time that Aider records. */
  started: string | undefined;
  /** The prompt as it is logged, with its command and the mark on each line. */
  marked: string;
  prompt: Speech & Span;
  reply: Speech & Span;
}

/** @param text A history whose tool output is overwritten with NUL characters. */
export function turnsIn(text: string): Turn[] {
  // Each typed line ends in two spaces, unless an editor has trimmed them. That tells it from a reply's heading.
  const typed = /^####[ \xa0].* {2}$/m.test(text) ? '^####[ \xa0].* {2}$' : '^####(?:[ \xa0].*)?$';
  const marks = [...text.matchAll(new RegExp(`${CHAT_START.source}|(${typed}(?:\\n${typed})*)`, 'gm'))];
  return marks.map(({ 0: mark, 1: started, 2: marked = '', index }, at) => {
    const [start, end] = [index + mark.length, marks[at + 1]?.index ?? text.length];
    const prompt = speech('user', marked.replace(/^####[ \xa0]?| {2}$/gm, '').replace(COMMAND, ''));
    const words = withoutThinking(withoutReasoning(text.slice(start, end).replace(/\0+\n?/g, '')));
    return {
      started,
      marked,
      prompt: { ...prompt, start: index, end: start },
      reply: { ...speech(marked ? 'assistant' : null, words), start, end },
    };
  });
}
