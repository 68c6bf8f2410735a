import type { Archive, PublishedConversation } from '../../archive/types.js';
import { buildTree, type ReaderTree, type ReaderTurn, treeOutlineOf } from './tree.js';

const trees = new WeakMap<PublishedConversation, ReaderTree>();

/** Built once, since the page of each of its savepoints asks too. */
export function treeOf(conversation: PublishedConversation): ReaderTree {
  const tree = trees.get(conversation) ?? buildTree(treeOutlineOf(conversation));
  trees.set(conversation, tree);
  return tree;
}

/** Nothing when the conversation has no page, or does not list that message. */
export function findTurn(archive: Archive, conversationId: string | undefined, id: string): ReaderTurn | undefined {
  const conversation = archive.conversations.get(conversationId ?? '');
  return conversation && treeOf(conversation).turns.get(id);
}
