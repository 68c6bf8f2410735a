import { alongBranches } from '../../../chats/along-branches.js';
import type { Conversation, Message } from '../../../chats/types.js';
import { digest } from '../../../common/digest.js';

/**
 * Names each message by all that was said up to it, so that an answer holds for a log that has grown, moved or been
 * copied, and for no other words. Stored answers use these, so the rule never changes.
 */
export function keysOf({ messages, project }: Conversation): Map<Message, string> {
  const keys = new Map<Message, string>();
  alongBranches(messages, (message, before: string = project ?? '') => {
    const said = [before, message.role, message.time ?? '', message.text, JSON.stringify(message.picks ?? [])];
    // One digest is too short for the millions of messages that a trail may have.
    keys.set(message, digest(...said) + digest(...said, ''));
    return keys.get(message) as string;
  });
  return keys;
}
