import type { Archive, PublishedConversation } from '../../archive/types.js';
import { memoizeWeakly } from '../../common/memoize.js';
import { buildTree, type ReaderTree, type ReaderTurn, treeOutlineOf } from './tree.js';

/** Built once, since the page of each of its savepoints asks too. */
export const treeOf = memoizeWeakly(
  (conversation: PublishedConversation): ReaderTree => buildTree(treeOutlineOf(conversation)),
);

/** Nothing when the conversation has no page, or does not list that message. */
export function findTurn(archive: Archive, conversationId: string, id: string): ReaderTurn | undefined {
  const conversation = archive.conversations.get(conversationId);
  return conversation && treeOf(conversation).turns.get(id);
}
