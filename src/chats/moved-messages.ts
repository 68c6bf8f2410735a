import type { SourceLog } from '../formats/types.js';
import { messageId } from './ids.js';
import type { Conversation } from './types.js';

/** For each conversation, given as its logs and its id, the messages that the first release knew by another id. */
export function movedMessagesOf(groups: SourceLog[][], ids: string[]): Pick<Conversation, 'movedMessages'>[] {
  // That release read all the chats of a note as one, whose id the first of them keeps.
  const firstChats = new Map(
    groups.flatMap((group, index) => group.filter(isFirstChatOfNote).map((log) => [fileOf(log), ids[index]] as const)),
  );
  return groups.map((group, index) => {
    const conversation = ids[index] as string;
    const movedMessages = group.flatMap((log) =>
      (log.movedMessages ?? []).map(([formerId, id]): [string, string] => [
        messageId(formerId, firstChats.get(fileOf(log)) ?? conversation),
        messageId(id, conversation),
      ]),
    );
    return movedMessages.length > 0 ? { movedMessages } : {};
  });
}

function isFirstChatOfNote({ document, movedMessages, messages }: SourceLog): boolean {
  return document !== undefined && !movedMessages && messages[0]?.role !== 'note';
}

function fileOf({ file }: SourceLog): string {
  return `${file.path}\0${file.member}`;
}
