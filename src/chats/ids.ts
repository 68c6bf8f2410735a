// Stored Save Points and collected files hold these ids, so nothing here may ever change.
import { digest } from '../common/digest.js';
import { groupBy } from '../common/group.js';
import { byText } from '../common/order.js';
import { isUnique, mayHoldTag } from '../formats/shared/messages.js';
import type { LogMessage } from '../formats/types.js';
import { timeForIds, wordsForIds } from '../migrations/first-words.js';

/** An id for each of some conversations, all different. */
export function conversationIds(conversations: LogMessage[][]): string[] {
  const named = conversations.map((messages) => ({ id: ownId(messages), messages }));
  for (const namesakes of groupBy(named, ({ id }) => id).values()) if (namesakes.length > 1) tellApart(namesakes);
  return named.map(({ id }) => id);
}

export function messageId(ownId: string, conversation: string): string {
  return isUnique(ownId) ? digest(ownId) : digest(conversation, ownId);
}

/** Many chats open with an undated "Hi". The words up to the first tag tell them apart, and stay as a log grows. */
function ownId(messages: LogMessage[]): string {
  const first = messages.find(wordsForIds) ?? messages[0];
  if (first && isUnique(first.id)) return digest(first.id);
  const words = wordsOf(messages);
  const opening = words.slice(0, first && timeForIds(first) ? 1 : words.findIndex(mayHoldTag) + 1 || 1);
  return digest(opening.map(({ time, text }) => `${time}\n${text}`).join('\n'));
}

/**
 * Gives chats that would share an id one each, from their words up to where they differ, so that no path decides.
 * None keeps the shared id, which would pass to another chat if its own file were deleted.
 */
function tellApart(namesakes: { id: string; messages: LogMessage[] }[]): void {
  const withWords = namesakes.map((named) => ({
    named,
    words: wordsOf(named.messages)
      .map(({ time, text }) => `${time} ${text}`)
      .join('\0'),
  }));
  const sorted = byText(withWords, ({ words }) => words);
  for (const [index, { named, words }] of sorted.entries()) {
    const [before = '', after = ''] = [sorted[index - 1]?.words, sorted[index + 1]?.words];
    const shared = Math.max(sharedLength(words, before), sharedLength(words, after));
    named.id = digest(named.id, words.slice(0, shared + 1), words === before ? String(index) : '');
  }
}

function wordsOf(messages: LogMessage[]): { time: number | null; text: string }[] {
  return messages.filter(wordsForIds).map((message) => ({ time: timeForIds(message), text: wordsForIds(message) }));
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
