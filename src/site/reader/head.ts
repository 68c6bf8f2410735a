import type { Position } from '../../archive/types.js';
import { pathOf, type ReaderTree, type ReaderTurn } from './tree.js';

/** Where the reader is: a branch, named by a message on it, and a depth along it. */
export type Head = Omit<Position, 'conversation'>;

/**
 * The one way in which the head moves. The branch changes only when the target is off the path being read.
 * A depth inside a gap, or past the end, gives the nearest row before it.
 *
 * @param head Null when nothing is being read yet, so that the target's own branch is taken.
 */
export function moveHead(tree: ReaderTree, head: Head | null, target: Head): Head {
  const wanted = pathOf(tree, target.branch);
  const present = head ? pathOf(tree, head.branch) : wanted;
  const turn = atOrBefore(wanted, target.depth);
  const path = present.includes(turn) ? present : wanted;
  const stops = path.filter(({ isStop }) => isStop);
  return { branch: nameOf(path, stops), depth: atOrBefore(stops, target.depth).depth };
}

/** The head that rests on this message. */
export function headOn({ id, depth }: ReaderTurn): Head {
  return { branch: id, depth };
}

/** The rows of the head's branch, and which of them it rests on. */
export function placeOf(tree: ReaderTree, head: Head): { stops: ReaderTurn[]; index: number; turn: ReaderTurn } {
  const stops = pathOf(tree, head.branch).filter(({ isStop }) => isStop);
  const turn = atOrBefore(stops, head.depth);
  return { stops, index: stops.indexOf(turn), turn };
}

/** The target that lies some rows back or forward. At either end of the branch, it is that end. */
export function rowsAway(tree: ReaderTree, head: Head, count: number): Head {
  const { stops, index, turn } = placeOf(tree, head);
  const nearest = Math.max(0, Math.min(index + count, stops.length - 1));
  return { branch: head.branch, depth: (stops[nearest] ?? turn).depth };
}

/** Names a branch by the message chosen at its last fork. Its last message would change as the log grows. */
function nameOf(path: ReaderTurn[], stops: ReaderTurn[]): string {
  return (path.at(-1)?.lastChoice ?? atOrBefore(stops, 0)).id;
}

function atOrBefore(turns: ReaderTurn[], depth: number): ReaderTurn {
  const turn = turns.findLast((candidate) => candidate.depth <= depth) ?? turns[0];
  if (!turn) throw new Error('The conversation has no published text.');
  return turn;
}
