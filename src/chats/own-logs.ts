import { isInside } from '../common/paths.js';
import type { Conversation, OwnLogs } from './types.js';

export function withoutOthersChats(conversations: Conversation[], ownLogs: OwnLogs | undefined): Conversation[] {
  if (!ownLogs) return conversations;
  return conversations.filter((conversation) => {
    const [first] = conversation.messages;
    if (!isBelow(first?.origin.path ?? '', ownLogs.paths)) return true;
    return first?.role !== 'note' && wasHeldIn(conversation, ownLogs);
  });
}

/** A chat that does not say where it was held is known by where its log lies. */
export function wasHeldIn({ folder, messages }: Conversation, { folders, dedicated }: Omit<OwnLogs, 'paths'>): boolean {
  return folder ? isBelow(folder, folders) : isBelow(messages[0]?.origin.path ?? '', dedicated);
}

function isBelow(path: string, folders: string[]): boolean {
  return folders.some((folder) => isInside(path, folder));
}
