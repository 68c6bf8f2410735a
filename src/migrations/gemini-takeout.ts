import { messageId } from '../chats/ids.js';
import { mayHoldTag } from '../formats/shared/messages.js';
import type { LogMessage } from '../formats/types.js';

/**
 * The releases made each exchange that has a tag a conversation, with the id of its prompt.
 * Gives the messages of such exchanges that now follow others, by the id of the conversation that each was in.
 */
export function formerExchanges(messages: LogMessage[]): Map<string, string> {
  const promptOf = ({ id }: LogMessage) => id.replace(/ reply$/, '');
  const tagged = new Set(messages.filter(mayHoldTag).map(promptOf));
  const moved = messages.filter((message) => tagged.has(promptOf(message)) && promptOf(message) !== messages[0]?.id);
  return new Map(moved.map((message) => [messageId(message.id, ''), messageId(promptOf(message), '')]));
}
