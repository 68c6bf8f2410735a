import { groupBy } from '../common/group.js';
import { compareText } from '../common/order.js';
import type { Family, Savepoint } from './types.js';

/** With nothing else to go on, a decision comes before a drift from it, and a drift before its revision. */
const FAMILY_ORDER: Record<Family, number> = { declaration: 0, milestone: 0, other: 0, drift: 1, revision: 2 };

/**
 * Puts savepoints in the order that they seem to have happened, and sets each one's `orderedAt`. Made-up times and bare
 * dates make ties common. The archive settles those by id, which says nothing of what came first.
 */
export function inOrderOfEvents(savepoints: Savepoint[]): Savepoint[] {
  const texts = [...groupBy(savepoints, textOf).values()].map((inText) => inText.sort(asWritten));
  for (const inText of texts) placeAmongNeighbours(inText);
  const inTime = texts.flat().sort((a, b) => compareText(a.orderedAt, b.orderedAt));
  return targetsFirst([...groupBy(inTime, ({ orderedAt }) => orderedAt).values()].flatMap(byEvidence));
}

/** The same order within each day. A link may have moved a savepoint before its day, and the undated come last. */
export function byDay(savepoints: Savepoint[]): Savepoint[] {
  const dayOf = ({ timestamp }: Savepoint) => timestamp?.slice(0, 10) ?? null;
  return savepoints.toSorted((a, b) => compareText(dayOf(a), dayOf(b)));
}

/** The chat or the note that it was written in, or the series of records that it is numbered in. */
function textOf({ position, sequence, number, project, series }: Savepoint): string {
  if (typeof number === 'number') return JSON.stringify([project, series]);
  return position?.conversation ?? sequence.source;
}

function asWritten(a: Savepoint, b: Savepoint): number {
  return (
    (a.number ?? 0) - (b.number ?? 0) ||
    (a.position?.depth ?? 0) - (b.position?.depth ?? 0) ||
    a.sequence.ordinal - b.sequence.ordinal ||
    byLikelihood(a, b)
  );
}

function byLikelihood(a: Savepoint, b: Savepoint): number {
  return (
    FAMILY_ORDER[a.family] - FAMILY_ORDER[b.family] ||
    compareText(revisionName(a), revisionName(b)) ||
    compareText(a.id, b.id)
  );
}

/** A savepoint with no time, or only a day, takes the time of the one written before it, or else the text's first time. */
function placeAmongNeighbours(inText: Savepoint[]): void {
  let latest = inText.map(timeOf).find(Boolean) ?? null;
  for (const savepoint of inText) {
    const timestamp = timeOf(savepoint);
    if (timestamp && !latest?.startsWith(timestamp)) latest = timestamp;
    savepoint.orderedAt = latest;
  }
}

/** Within a day, a record's number says more than the hour of its commit. */
function timeOf({ timestamp, number }: Savepoint): string | null {
  return timestamp && typeof number === 'number' ? timestamp.slice(0, 10) : timestamp;
}

/** Orders savepoints that have the same time. Those of one text stay together and in order. */
function byEvidence(tied: Savepoint[]): Savepoint[] {
  if (tied.length === 1) return tied;
  const runs = [...groupBy(tied, textOf).values()];
  const allHaveTimes = runs.every(([{ messageTime }]) => messageTime);
  return runs
    .sort(([a], [b]) => (allHaveTimes ? compareText(a.messageTime, b.messageTime) : 0) || byLikelihood(a, b))
    .flat();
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
