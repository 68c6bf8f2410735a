import type { PublishedConversation } from '../../archive/types.js';
import { shortened } from '../../common/wording.js';
import type { Dates } from '../shared/dates.js';

/** When its first published message was written, if its log says. */
export function startOf({ messages }: PublishedConversation, dates: Dates): { time: string; day: string } | undefined {
  const time = messages.find((message) => message.time)?.time;
  return time ? { time, day: dates.day({ timestamp: time, timestampIsZoneless: false }) } : undefined;
}

export function titleOf(conversation: PublishedConversation, dates: Dates): string {
  const start = startOf(conversation, dates);
  return shortened(conversation.title ?? (start ? `A conversation of ${start.day}` : 'A conversation'), 300);
}
