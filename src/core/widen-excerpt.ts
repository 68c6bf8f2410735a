import { MessageTree } from '../archive/text/tree.js';
import type { Archive, Excerpt, PublishedMessage } from '../archive/types.js';
import type { Savepoint } from '../trail/types.js';

export interface Reach {
  before?: number;
  after?: number;
}

/** An excerpt that runs so many messages along the savepoint's own branch. A side that is not given stays as it was. */
export function widenExcerpt({ id, position }: Savepoint, archive: Archive, reach: Reach): Excerpt | undefined {
  const excerpt = archive.excerpts.get(id);
  const conversation = archive.conversations.get(position?.conversation ?? '');
  if (!position || !conversation) return excerpt;

  const placed = conversation.messages.map((message) => ({ ...message, place: { path: null, line: null } }));
  const tree = new MessageTree({ ...conversation, messages: placed });
  const own = tree.get(position.branch);
  if (!own) return excerpt;
  const last = tree.lastOnBranchOf(own);
  const branch: PublishedMessage[] = [];
  for (let message = tree.get(last.id); message; message = tree.get(message.parent)) {
    if (message.parts) branch.push(message);
  }
  branch.reverse();

  const side = (count: number | undefined, direction: 1 | -1) =>
    (count === undefined ? (excerpt?.messages ?? []) : branch).filter(({ depth }) => {
      const distance = (depth - own.depth) * direction;
      return distance > 0 && distance <= (count ?? Infinity);
    });
  const messages = [...side(reach.before, -1), ...(own.parts ? [own] : []), ...side(reach.after, 1)];
  return { kind: 'chat', messages, later: last.depth - (messages.at(-1) ?? own).depth };
}
