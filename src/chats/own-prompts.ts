// The command that `suggest --with` runs may keep a log. Its prompts are copies of other chats, and are not history.
import type { LogMessage } from '../formats/types.js';

/** The first line of every prompt. Logs outlast releases, so it never changes. */
export const PROMPT_MARK = '[This prompt was written by savepoint-trail suggest, and is not a chat.]';
/** A command may put a few words of its own first. */
const REACH = 2000;

/** Their ids. Parents must come before their children. */
export function ownPromptsAndReplies(messages: LogMessage[]): Set<string | null> {
  const ids = new Set<string | null>();
  for (const { id, parent, role, text } of messages) {
    if (role === 'user' ? text.slice(0, REACH).includes(PROMPT_MARK) : ids.has(parent)) ids.add(id);
  }
  return ids;
}
