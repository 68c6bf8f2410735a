import { groupBy } from '../common/group.js';
import { compareText } from '../common/order.js';
import type { Family, Savepoint } from './types.js';

/** With nothing else to go on, a decision comes before a drift from it, and a drift before its revision. */
const FAMILY_ORDER: Record<Family, number> = { declaration: 0, milestone: 0, other: 0, drift: 1, revision: 2 };

/**
 * Takes savepoints in the archive's order and settles those that share a timestamp, which made-up times and bare
 * dates make common. The archive orders them by id, and an id says nothing of what came first.
 */
export function inOrderOfEvents(savepoints: Savepoint[]): Savepoint[] {
  const moments = groupBy(savepoints, (savepoint) => savepoint.timestamp);
  return targetsFirst([...moments.values()].flatMap((tied) => (tied.length === 1 ? tied : byEvidence(tied))));
}

function byEvidence(tied: Savepoint[]): Savepoint[] {
  const inOneChat = new Set(tied.map(({ position }) => position?.conversation)).size === 1;
  const inOneText = new Set(tied.map(({ sequence }) => sequence.source)).size === 1;
  const depth = ({ position }: Savepoint) => (inOneChat && position?.depth) || 0;
  const ordinal = ({ kind, sequence }: Savepoint) => (inOneText && kind === 'checkpoint' ? sequence.ordinal : 0);
  return tied.toSorted(
    (a, b) =>
      depth(a) - depth(b) ||
      FAMILY_ORDER[a.family] - FAMILY_ORDER[b.family] ||
      ordinal(a) - ordinal(b) ||
      compareText(revisionName(a), revisionName(b)),
  );
}

/** Padded, so that `scene-9` sorts before `scene-10`. */
function revisionName({ kind, headline }: Savepoint): string {
  return kind === 'checkpoint' ? headline.replace(/\d+/g, (digits) => digits.padStart(12, '0')) : '';
}

/** Moves the target of a stated link ahead of its source. A stack, since a chain can outgrow recursion. */
function targetsFirst(savepoints: Savepoint[]): Savepoint[] {
  const unvisited = new Map(savepoints.map((savepoint) => [savepoint.id, savepoint]));
  const ordered = new Set<Savepoint>();
  const stack = savepoints.toReversed();
  for (let savepoint = stack.pop(); savepoint; savepoint = stack.pop()) {
    if (unvisited.delete(savepoint.id)) {
      stack.push(savepoint, ...savepoint.statedLinks.flatMap(({ to }) => unvisited.get(to ?? '') ?? []));
    } else {
      ordered.add(savepoint);
    }
  }
  return [...ordered];
}
