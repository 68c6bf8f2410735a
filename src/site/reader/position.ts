// How a Save Point notes a head, and finds it again in a conversation that has changed since.

import type { SavedPosition } from '../saved/save-point.js';
import type { Head } from './head.js';
import { ancestryOf, pathOf, type ReaderTree, type ReaderTurn } from './tree.js';

/** `followed`: the message was regenerated, and its replacement is shown. `unpublished`: the nearest one is shown. */
export type RestoreOutcome = 'exact' | 'followed' | 'unpublished';

const MAX_CHOICES = 8;

/** @param branch The message that names the branch being read, which may lie beyond `turn`. */
export function positionOf(conversation: string, turn: ReaderTurn, branch: ReaderTurn = turn): SavedPosition {
  const choices: string[] = [];
  for (let choice = branch.lastChoice; choice && choices.length < MAX_CHOICES; choice = choice.parent?.lastChoice) {
    choices.push(choice.id);
  }
  return { conversation, message: turn.id, depth: turn.depth, kept: turn.kept && branch.kept, takes: choices };
}

/** The target for `moveHead` that a saved position stands for now. */
export function findPosition(tree: ReaderTree, position: SavedPosition): { target: Head; outcome: RestoreOutcome } {
  const message = tree.turns.get(position.message);
  const landmarks = [position.message, ...position.takes].flatMap((id) => tree.turns.get(id) ?? []);
  const [deepest = tree.last] = landmarks.sort((a, b) => b.depth - a.depth);
  const branch = position.kept ? liveBranchOf(tree, deepest) : deepest;

  // Depths shift when an earlier part of the log turns up.
  const target = { branch: branch.id, depth: message?.depth ?? position.depth };
  if (message && !pathOf(tree, branch.id).includes(message)) return { target, outcome: 'followed' };
  return { target, outcome: message?.isStop ? 'exact' : 'unpublished' };
}

/** The branch that replaced the turn's branch. If none did, because it is still kept or was only rewound, its own. */
function liveBranchOf(tree: ReaderTree, turn: ReaderTurn): ReaderTurn {
  const shared = ancestryOf(turn).find(({ kept }) => kept);
  if (!shared) return tree.last;
  return shared.next?.kept ? shared.next : turn;
}
