// No Node imports: the page is rendered from this tree, and the browser moves through the same one.
import type { PublishedConversation } from '../../archive/types.js';

/** A conversation's shape without its text. It is terse, because each page carries its own. */
export interface Outline {
  head: string;
  messages: [id: string, parent: string | null, depth: number, kept: boolean, hasText: boolean][];
}

/** A listed message. */
export interface Turn {
  id: string;
  depth: number;
  kept: boolean;
  hasText: boolean;
  parent: Turn | undefined;
  children: Turn[];
  /** Itself and its rivals, oldest first. More than one make a fork. */
  takes: Turn[];
  /** The nearest take of a fork, at or above it. */
  lastTake?: Turn | undefined;
  /** Where its branch goes on, unless the reader chooses another take. */
  next?: Turn | undefined;
  /** Whether it has a row on the page, where the head can rest. Every path has at least one. */
  isStop: boolean;
}

export interface Tree {
  /** Parents come before their children. */
  turns: Map<string, Turn>;
  /** The last message of the kept branch. */
  last: Turn;
}

export function buildTree({ head, messages }: Outline): Tree {
  const turns = link(messages);
  const last = turns.get(head);
  if (!last) throw new Error(`The conversation does not list its last message, ${head}.`);
  chooseContinuations(turns, last);
  markStops(turns);
  return { turns, last };
}

export function outlineOf({ head, messages }: PublishedConversation): Outline {
  return { head, messages: messages.map(({ id, parent, depth, kept, parts }) => [id, parent, depth, kept, !!parts]) };
}

/** The branch that a message names, from root to end. One that is not listed names the kept branch. */
export function pathOf(tree: Tree, branch: string): Turn[] {
  let end = tree.turns.get(branch) ?? tree.last;
  while (end.next) end = end.next;
  return ancestryOf(end).reverse();
}

/** A message and those above it, nearest first. */
export function ancestryOf(start: Turn): Turn[] {
  const turns: Turn[] = [];
  for (let turn: Turn | undefined = start; turn; turn = turn.parent) turns.push(turn);
  return turns;
}

/** Such as "2 of 3". */
export function takeLabel(turn: Turn): string {
  return `${turn.takes.indexOf(turn) + 1} of ${turn.takes.length}`;
}

function link(messages: Outline['messages']): Map<string, Turn> {
  const turns = new Map<string, Turn>();
  const roots: Turn[] = [];
  for (const [id, parentId, depth, kept, hasText] of messages) {
    const parent = turns.get(parentId ?? '');
    const takes = parent?.children ?? roots;
    const turn: Turn = { id, depth, kept, hasText, parent, children: [], takes, isStop: hasText };
    takes.push(turn);
    turns.set(id, turn);
  }
  for (const turn of turns.values()) turn.lastTake = turn.takes.length > 1 ? turn : turn.parent?.lastTake;
  return turns;
}

/** The archive cuts excerpts along the same choice, so a savepoint opens on the branch that its page quotes. */
function chooseContinuations(turns: Map<string, Turn>, last: Turn): void {
  for (const turn of turns.values()) turn.next = turn.children.findLast(({ kept }) => kept) ?? turn.children.at(-1);
  for (const turn of ancestryOf(last)) if (turn.parent) turn.parent.next = turn;
}

/** A take without text gets a row only where its switch is the way to some text, or the way back from it. */
function markStops(turns: Map<string, Turn>): void {
  const leadsToText = new Set<Turn | undefined>();
  for (const turn of [...turns.values()].reverse()) {
    if (turn.hasText || leadsToText.has(turn)) leadsToText.add(turn).add(turn.parent);
  }
  for (const takes of new Set([...turns.values()].map((turn) => turn.takes))) {
    const leading = takes.filter((take) => leadsToText.has(take));
    if (takes.length === 1 || leading.length === 0) continue;
    const isOnlyWay = (take: Turn) => leading.length === 1 && leading[0] === take && take.parent?.next === take;
    for (const take of takes) take.isStop ||= !isOnlyWay(take);
  }
}
