import { groupBy } from '../common/group.js';
import type { Entry, Transcript, Tree, Turn } from './transcript.js';

/** Makes one tree of related transcripts, oldest first, by following each entry's parent through machinery. */
export function weave(family: Transcript[]): Tree {
  const { turns, nearestTurn } = connect(family);
  // A newer copy of a chat overrules an older one. A fork is a chat of its own, and abandons nothing.
  const newestCopies = new Map<string | null, Transcript>();
  for (const transcript of family) {
    newestCopies.delete(transcript.name);
    newestCopies.set(transcript.name, transcript);
  }
  const turnsById = new Map(turns.map((turn) => [turn.id, turn]));
  const leaves = [...newestCopies.values()].flatMap(({ leaf, entries }) => {
    if (leaf === null || (leaf !== undefined && nearestTurn.has(leaf))) return nearestTurn.get(leaf ?? '') ?? [];
    return newestEnd(entries.flatMap(({ id }) => turnsById.get(id) ?? []));
  });
  return { turns, leaves };
}

/** The newest turn that nothing follows. One without a time is as new as the turn listed before it. */
export function newestEnd(turns: Turn[]): string[] {
  const parents = new Set(turns.map(({ parent }) => parent));
  let [time, newestTime] = [0, 0];
  let newest: string[] = [];
  for (const turn of turns) {
    time = turn.time ?? time;
    if (!parents.has(turn.id) && time >= newestTime) [newest, newestTime] = [[turn.id], time];
  }
  return newest;
}

/** Puts parents before their children, and siblings oldest first. */
export function inOrder(turns: Turn[]): Turn[] {
  const children = groupBy(turns, ({ parent }) => parent);
  if (children.size === turns.length) return turns;
  const ordered: Turn[] = [];
  const unvisited: Turn[] = [];
  const queueChildren = (parent: string | null) => {
    const siblings = children.get(parent) ?? [];
    if (siblings.every(({ time }) => time !== null)) siblings.sort((a, b) => Number(a.time) - Number(b.time));
    for (const sibling of siblings.reverse()) unvisited.push(sibling);
  };
  queueChildren(null);
  for (let turn = unvisited.pop(); turn; turn = unvisited.pop()) {
    ordered.push(turn);
    queueChildren(turn.id);
  }
  return ordered;
}

interface Placed {
  entry: Entry;
  path: string;
  /** The entry before it in its file, which stands in for a parent that is missing. */
  previous: string | null;
}

function connect(family: Transcript[]) {
  const placed = latestVersions(family);
  const parentOf = ({ entry, previous }: Placed) =>
    entry.parent === null || placed.has(entry.parent) ? entry.parent : previous;
  const turns: Turn[] = [];
  /** For each entry, itself if it is visible, or else its nearest visible ancestor. */
  const nearestTurn = new Map<string, string | null>();

  for (const start of placed.values()) {
    const unvisited: Placed[] = [];
    let next: Placed | undefined = start;
    // Marking each entry on the way up also ends a loop of parents.
    while (next && !nearestTurn.has(next.entry.id)) {
      nearestTurn.set(next.entry.id, null);
      unvisited.push(next);
      next = placed.get(parentOf(next) ?? '');
    }
    let parent = (next && nearestTurn.get(next.entry.id)) ?? null;
    for (const { entry, path } of unvisited.reverse()) {
      const { id, role, text, time, marks } = entry;
      if (role) turns.push({ id, parent, role, text, time, marks, path });
      parent = role ? id : parent;
      nearestTurn.set(id, parent);
    }
  }
  return { turns, nearestTurn };
}

/** Each entry where it first appeared, with the words of its newest copy. */
function latestVersions(family: Transcript[]): Map<string, Placed> {
  const placed = new Map<string, Placed>();
  for (const { entries, path } of family) {
    let previous: string | null = null;
    for (const entry of entries) {
      const first = placed.get(entry.id);
      if (!first) placed.set(entry.id, { entry, path, previous });
      else if (entry.role && entry.text !== first.entry.text) placed.set(entry.id, { ...first, entry, path });
      previous = entry.id;
    }
  }
  return placed;
}
