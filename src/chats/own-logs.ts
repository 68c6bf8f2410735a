import { isInside } from '../common/paths.js';
import type { Conversation, OwnLogs } from './types.js';

export function withoutOthersChats(conversations: Conversation[], ownLogs: OwnLogs | undefined): Conversation[] {
  if (!ownLogs) return conversations;
  const isBelow = (path: string, folders: string[]) => folders.some((folder) => isInside(path, folder));
  return conversations.filter(({ folder, messages: [first] }) => {
    const path = first?.origin.path ?? '';
    if (!isBelow(path, ownLogs.paths)) return true;
    return first?.role !== 'note' && (folder ? isBelow(folder, ownLogs.folders) : isBelow(path, ownLogs.dedicated));
  });
}
