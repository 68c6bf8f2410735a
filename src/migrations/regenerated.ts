import { groupLogs } from '../chats/group-logs.js';
import { conversationIds, messageId } from '../chats/ids.js';
import { withBranches } from '../chats/regenerated.js';
import { buildTree } from '../chats/tree.js';
import { groupBy } from '../common/group.js';
import type { LogMessage, SourceLog } from '../formats/types.js';
import type { ReleasedConversation } from './types.js';

/**
 * The releases made a conversation of each copy in which an answer was regenerated, and told them apart by their words.
 * @param others Gives the messages of all other conversations, among which they were told apart.
 */
export function formerCopies(
  copies: SourceLog[],
  conversation: string,
  others: () => LogMessage[][],
): Omit<ReleasedConversation, 'projectForIds'> | undefined {
  const branched = withBranches(copies);
  if (branched === copies) return undefined;
  const groups = groupLogs(copies, () => false);
  const ids = conversationIds([...groups.map((group) => buildTree(group).messages), ...others()]);
  const moves = groups.flatMap((group, index) =>
    group.flatMap((copy) =>
      copy.messages.map(({ id }, at) => ({
        from: ids[index] as string,
        formerId: messageId(id, ids[index] as string),
        id: messageId(branched[copies.indexOf(copy)]?.messages[at]?.id ?? id, conversation),
      })),
    ),
  );
  return {
    movedMessages: moves.filter(({ formerId, id }) => formerId !== id).map(({ formerId, id }) => [formerId, id]),
    formerConversations: Object.fromEntries(
      [...groupBy(moves, ({ id }) => id)].map(([id, own]) => [id, own.map(({ from }) => from)]),
    ),
  };
}
