// How a Save Point notes a head, and finds it again in a conversation that has changed since.

import type { SavedPosition } from '../saved/save-point.js';
import type { Head } from './head.js';
import { ancestryOf, pathOf, type Tree, type Turn } from './tree.js';

/** `followed`: the turn was regenerated, and this is the live take. `unpublished`: this is as near as can be shown. */
export type Outcome = 'exact' | 'followed' | 'unpublished';

const MAX_TAKES = 8;

/** @param branch The message that names the branch being read, which may lie beyond `turn`. */
export function positionOf(conversation: string, turn: Turn, branch: Turn = turn): SavedPosition {
  const takes: string[] = [];
  for (let take = branch.lastTake; take && takes.length < MAX_TAKES; take = take.parent?.lastTake) takes.push(take.id);
  return { conversation, message: turn.id, depth: turn.depth, kept: turn.kept && branch.kept, takes };
}

/** The target for `moveHead` that a saved position stands for now. */
export function findPosition(tree: Tree, position: SavedPosition): { target: Head; outcome: Outcome } {
  const message = tree.turns.get(position.message);
  const landmarks = [position.message, ...position.takes].flatMap((id) => tree.turns.get(id) ?? []);
  const [deepest = tree.last] = landmarks.sort((a, b) => b.depth - a.depth);
  const branch = position.kept ? liveBranchOf(tree, deepest) : deepest;

  // Depths shift when an earlier part of the log turns up.
  const target = { branch: branch.id, depth: message?.depth ?? position.depth };
  if (message && !pathOf(tree, branch.id).includes(message)) return { target, outcome: 'followed' };
  return { target, outcome: message?.isStop ? 'exact' : 'unpublished' };
}

/** Names the branch that replaced a turn's, or its own if it is still kept, or was rewound and not replaced. */
function liveBranchOf(tree: Tree, turn: Turn): Turn {
  const shared = ancestryOf(turn).find(({ kept }) => kept);
  if (!shared) return tree.last;
  return shared.next?.kept ? shared.next : turn;
}
