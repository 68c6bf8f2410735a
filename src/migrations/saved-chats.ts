// The first release read all the chats of a note as one, and let each message run on to the next label.
import { append, SILENCE } from '../formats/shared/messages.js';
import { findLabels } from '../formats/shared/speaker-labels.js';
import { maskTools, speechIn, type Turn } from '../formats/shared/turns.js';
import type { Log, LogMessage, Speech } from '../formats/types.js';
import { parseText } from '../tags/parse-text.js';
import { withIdsOf } from './first-words.js';

/**
 * Numbers the messages of a note's chats. The first chat keeps the ids that the whole note had.
 * @param firstText The note as the first release read it, if that was another text.
 */
export function numberSavedChats(
  chats: Turn[][],
  { turns, text, path, firstText }: { turns: Turn[]; text: string; path: string; firstText: string | undefined },
): Pick<Log, 'messages' | 'movedMessages'>[] {
  const firstLabels = firstText === undefined ? turns : findLabels(parseText(firstText, path));
  let masked: string | undefined;
  const firstRead = turns.map((turn, index): Speech => {
    if (firstText === undefined && turn.messageEnd === turn.next) return turn.said;
    const { end, next } = firstLabels[index] ?? turn;
    masked ??= maskTools(firstText ?? text);
    return speechIn(turn, masked.slice(end, next));
  });
  const places = new Map(turns.filter((_, index) => firstRead[index]?.role).map((turn, place) => [turn, place]));

  return chats.map((chat, index) => {
    if (index > 0) {
      const spoken = chat.filter(({ said }) => said.role);
      return { messages: numbered(chat), movedMessages: spoken.map((turn, at) => [`${places.get(turn)}`, `${at}`]) };
    }
    const own = new Set(chat);
    const withIds = (turn: Turn, at: number) =>
      withIdsOf(firstRead[at] ?? SILENCE, own.has(turn) ? turn.said : SILENCE);
    return { messages: numbered(turns.map((turn, at) => ({ ...turn, said: withIds(turn, at) }))) };
  });
}

function numbered(turns: Turn[]): LogMessage[] {
  const messages: LogMessage[] = [];
  for (const { said, marks } of turns) append(messages, said, null, marks);
  return messages;
}
