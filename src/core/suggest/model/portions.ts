// Cuts the talk that no model has read yet into portions, one for each prompt.
import type { OpenChat, OpenMessage } from '../../../archive/open-talk.js';
import type { Message } from '../../../chats/types.js';
import { compareText } from '../../../common/order.js';
import { condensed } from './condense.js';
import { keysOf } from './message-keys.js';

/** With the instructions this is about 8,000 tokens, which a small local model can still hold. */
const PORTION = 24_000;
/** The messages that a portion repeats of the one before, so that its first "yes" has its question. */
const LEAD_IN = 2;
/** Less than this, in the middle of an assistant's work, only says what it is about to do. */
const SHORTEST_PASSING = 400;

export interface SentMessage {
  source: Message;
  key: string;
  /** From 1, along its chat. */
  number: number;
  text: string;
}

export interface Portion {
  chat: OpenChat;
  /** Of its first message. */
  time: string | null;
  leadIn: SentMessage[];
  messages: [SentMessage, ...SentMessage[]];
}

/** Oldest first, and those of one chat in their order. A copy of a chat gives none. */
export function portionsOf(chats: OpenChat[], answered: Iterable<string>): Portion[] {
  const isRead = new Set(answered);
  const startOf = ({ messages }: OpenChat) => messages.find(({ time }) => time)?.time ?? null;
  const pathOf = ({ source }: OpenChat) => source.messages[0]?.origin.path ?? null;
  return chats
    .toSorted((a, b) => compareText(startOf(a), startOf(b)) || compareText(pathOf(a), pathOf(b)))
    .flatMap((chat) => {
      const all = sentMessagesOf(chat);
      const unread = all.filter(({ key }) => !isRead.has(key));
      for (const { key } of unread) isRead.add(key);
      return cut(unread)
        .filter((messages) => messages.some(({ source }) => source.role === 'user' || source.picks))
        .map((messages) => {
          const first = all.indexOf(messages[0]);
          const time = chat.messages.find(({ source }) => source === messages[0].source)?.time ?? startOf(chat);
          return { chat, time, leadIn: all.slice(Math.max(0, first - LEAD_IN), first), messages };
        });
    });
}

function lengthOf(messages: SentMessage[]): number {
  return messages.reduce((sum, { text }) => sum + text.length, 0);
}

function sentMessagesOf({ source, messages }: OpenChat): SentMessage[] {
  const keys = keysOf(source);
  const numbers = new Map(source.messages.filter(({ kept }) => kept).map((message, index) => [message, index + 1]));
  return messages.flatMap((message, index) => {
    const text = textOf(message, messages[index + 1]);
    return text
      ? { source: message.source, key: keys.get(message.source) ?? '', number: numbers.get(message.source) ?? 0, text }
      : [];
  });
}

function textOf({ source, text }: OpenMessage, next: OpenMessage | undefined): string {
  if (source.role === 'user') return condensed(text, 'user');
  if (next?.source.role !== source.role || source.picks || text.includes('[Recorded as'))
    return condensed(text, 'answered');
  return text.length < SHORTEST_PASSING ? '' : condensed(text, 'passing');
}

function cut(messages: SentMessage[]): Portion['messages'][] {
  const portions: Portion['messages'][] = [];
  for (const message of messages) {
    const last = portions.at(-1);
    const length = last ? lengthOf(last) + message.text.length : 0;
    // A portion ends before the user speaks, unless the assistant goes on for far too long.
    if (last && length <= PORTION * (message.source.role === 'user' ? 1 : 1.25)) last.push(message);
    else portions.push([message]);
  }
  return portions;
}
