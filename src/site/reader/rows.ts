// What a conversation's page lists. Every branch is in the page, and a row shows when its turn is on the path.
import type { PublishedConversation, PublishedMessage } from '../../archive/types.js';
import { counted } from '../../common/wording.js';
import type { Savepoint } from '../../trail/types.js';
import type { ReaderTree, ReaderTurn } from './tree.js';

export type ReaderRow = { turn: ReaderTurn } & (
  | { kind: 'message'; message: PublishedMessage }
  | { kind: 'gap'; text: string }
  | { kind: 'departure' }
);

export function rowsOf({ messages }: PublishedConversation, tree: ReaderTree): ReaderRow[] {
  const lastStops = new Map<ReaderTurn | undefined, ReaderTurn | undefined>();
  return messages.flatMap((message) => {
    const turn = tree.turns.get(message.id);
    if (!turn) return [];
    const above = lastStops.get(turn.parent);
    lastStops.set(turn, turn.isStop ? turn : above);

    const distance = turn.depth - (above?.depth ?? 0);
    if (!turn.isStop) return turn.next ? [] : gap(turn, distance, 'later message');
    const departure: ReaderRow[] = !turn.kept && (above?.kept ?? true) ? [{ kind: 'departure', turn }] : [];
    const before = gap(turn, distance - 1, above ? 'message' : 'earlier message');
    return [...before, ...departure, { kind: 'message', turn, message }];
  });
}

/** Each savepoint once, by depth. A repeated tag is placed at its original, or else at its first occurrence here. */
export function savepointsIn(
  { messages }: PublishedConversation,
  byId: ReadonlyMap<string, Savepoint>,
): [Savepoint, PublishedMessage][] {
  const places = new Map<Savepoint, PublishedMessage>();
  for (const message of messages) {
    for (const part of message.parts ?? []) {
      const savepoint = 'savepoint' in part && byId.get(part.savepoint);
      if (!savepoint) continue;
      if (!places.has(savepoint) || savepoint.position?.branch === message.id) places.set(savepoint, message);
    }
  }
  return [...places].sort(([, a], [, b]) => a.depth - b.depth);
}

function gap(turn: ReaderTurn, count: number, noun: string): ReaderRow[] {
  return count > 0 ? [{ kind: 'gap', turn, text: `${counted(count, noun)} left out` }] : [];
}
