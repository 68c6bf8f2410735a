import { messageId } from '../chats/ids.js';
import { projectOfFolder, savepointsOwner } from '../chats/project.js';
import { mayHoldTag } from '../formats/shared/messages.js';
import { nameOf } from '../formats/shared/origin.js';
import type { LogMessage, SourceLog, Speech } from '../formats/types.js';
import { formerExchanges } from './gemini-takeout.js';
import { formerCopies } from './regenerated.js';
import type { ReleasedConversation, ReleasedMessage } from './types.js';

/** The first release knew no worktrees, and gave a text file no folder but the one that holds its `.savepoints/`. */
export function projectForIds(group: SourceLog[], folder: string | null): string | null {
  const { document, file } = group[0] as SourceLog;
  const stated = group.findLast((log) => log.document?.projectForIds)?.document?.projectForIds;
  const hadNoFolder = document !== undefined || group.every((log) => log.hadNoFolder);
  return stated ?? projectOfFolder(hadNoFolder ? savepointsOwner(file.path) : folder);
}

export function formerTextOf({ text, firstRead, misdecoded }: Speech): ReleasedMessage | undefined {
  if (misdecoded) return { formerText: misdecoded };
  return firstRead && !text.endsWith(firstRead) && mayHoldTag({ text }) ? { formerText: firstRead } : undefined;
}

/** For each conversation, the messages that a release knew by another id, or in another conversation. */
export function movedMessagesOf(
  joined: { group: SourceLog[]; tree: { messages: LogMessage[] } }[],
  ids: string[],
): Omit<ReleasedConversation, 'projectForIds'>[] {
  // The first release read all the chats of a note as one, whose id the first of them keeps.
  const firstChats = new Map(
    joined.flatMap(({ group }, index) =>
      group.filter(isFirstChatOfNote).map((log) => [nameOf(log.file), ids[index]] as const),
    ),
  );
  return joined.map(({ group, tree }, index) => {
    if (group[0]?.format === 'gemini-takeout') {
      const former = [...formerExchanges(tree.messages)];
      return {
        movedMessages: former.map(([id]) => [id, id]),
        formerConversations: Object.fromEntries(former.map(([id, from]) => [id, [from]])),
      };
    }
    const conversation = ids[index] as string;
    const others = () => joined.filter((other) => other.tree !== tree).map((other) => other.tree.messages);
    const ofCopies = formerCopies(group, conversation, others);
    if (ofCopies) return ofCopies;
    // The first release showed a message that a tool logged again under a new id as a second message.
    const movedMessages = group.flatMap((log) =>
      [...(log.movedMessages ?? []), ...(log.copies ?? [])].map(([formerId, id]): [string, string] => [
        messageId(formerId, firstChats.get(nameOf(log.file)) ?? conversation),
        messageId(id, conversation),
      ]),
    );
    return movedMessages.length > 0 ? { movedMessages } : {};
  });
}

function isFirstChatOfNote({ document, movedMessages, messages }: SourceLog): boolean {
  return document !== undefined && !movedMessages && messages[0]?.role !== 'note';
}
