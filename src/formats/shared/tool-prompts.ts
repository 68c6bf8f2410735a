// Tools log some of their own messages as the person's. A program that rewrites the log drops the flags that said so,
// and only the wording is left. These rules therefore apply to every format.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { withIdsOf } from '../../migrations/first-words.js';
import type { LogMessage } from '../types.js';
import { asInjected } from './messages.js';
import { sliceProse } from './prose.js';

export const CLAUDE_NOTICE =
  /^\s*(?:Base directory for this skill|This session is being continued from a previous|Caveat: The messages below were generated|Stop hook feedback:)/;
export const OUTPUT_OPENING = /^\s*<(?:local-command-std|bash-|task-notification)/;
/** What follows a notice of a task, and is left when its element has been cut out. */
const TASK_FOOTER = /^\s*(?:Full transcript available at|Read the output file to retrieve the result): \S+$/;
export const INTERRUPTION = /^\s*\[Request interrupted[^\]\n]*\]?/;
export const FROM_ANOTHER_PROGRAM = /^\s*<(?:agent-message|cross-session-message|channel|heartbeat)[\s>]/;
export const CODEX_INSTRUCTIONS = /^\s*(?:#\sAGENTS\.md\sinstructions|<skill>)/;
export const GEMINI_NOTICE =
  /^\s*(?:I ran the following shell command:|Here is (?:a summary of changes in )?the user's editor context|- \*\*Workspace Directories:\*\*|This is the Gemini CLI\. We are setting up|System: (?:Potential loop detected|Please continue)\.)/;
const IMAGE_DETAILS = /^(?:\s*\[Image: (?:source:|original \d)[^\n]*\])+$/;
const WRITTEN_BY_TOOL = new RegExp(
  [CLAUDE_NOTICE, TASK_FOOTER, FROM_ANOTHER_PROGRAM, CODEX_INSTRUCTIONS, GEMINI_NOTICE, IMAGE_DETAILS]
    .map(({ source }) => source)
    .join('|'),
);

export const SLASH_COMMAND = /^\s*<command-(?:name|message|args)>/;
/** A command that opens like this is a stored prompt, whose text is logged next. */
const STORED_PROMPT = /^\s*<command-message>/;
const MAX_EXPANSION_MS = 60_000;
/** In each, the first group is all that the person typed. */
const TYPED_PARTS = [
  new RegExp(`${SLASH_COMMAND.source}(?:.*?(?<=<command-args>)(.*)</command-args>)?`, 'ds'),
  new RegExp(String.raw`${INTERRUPTION.source}\s*(.*)`, 'ds'),
  /^\s*# Context from my IDE setup:.*?\n## My request(?: for Codex)?:\s*(.*)/ds,
  /^(.*?)\n--- Content from referenced files ---/ds,
];
/** Claude Code can start a new session with the plan that was approved, and the path of the old log. */
const CARRIED_PLAN = /^Implement the following plan:\n+(.*?)\nIf you need specific details from before exiting plan/ds;

/** The messages with only what the person typed as theirs. Those that need no change are the same objects. */
export function withoutToolPrompts(messages: LogMessage[], linesRunOn: boolean): LogMessage[] {
  return messages.map((message, index) => {
    if (message.role !== 'user' || message.text === '') return message;
    if (WRITTEN_BY_TOOL.test(message.text) || expands(messages[index - 1], message)) return silenced(message);
    const plan = CARRIED_PLAN.exec(message.text);
    if (plan) return { ...narrowed(message, groupIn(plan), linesRunOn), role: 'assistant', picks: [{ plan: true }] };
    const typed = TYPED_PARTS.map((pattern) => pattern.exec(message.text)).find((match) => match !== null);
    return typed ? narrowed(message, groupIn(typed), linesRunOn) : message;
  });
}

function expands(command: LogMessage | undefined, { parent, time }: LogMessage): boolean {
  if (command?.id !== parent || command.role !== 'user') return false;
  return STORED_PROMPT.test(command.text) && (time ?? 0) - (command.time ?? time ?? 0) < MAX_EXPANSION_MS;
}

function groupIn({ indices }: RegExpExecArray): Span {
  const [start, end] = indices?.[1] ?? [0, 0];
  return { start, end };
}

function silenced(message: LogMessage): LogMessage {
  return { ...message, ...asInjected(message) };
}

function narrowed(message: LogMessage, span: Span, linesRunOn: boolean): LogMessage {
  const { text, marks } = sliceProse({ ...message, linesRunOn }, [span]);
  if (text.trim() === '') return silenced(message);
  return withIdsOf(message, { ...message, text: text.trimEnd(), marks: message.marks.length > 0 ? marks : [] });
}
