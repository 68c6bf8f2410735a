// No Node imports: the page is rendered from this tree, and the browser moves through the same one.
import type { PublishedConversation } from '../../archive/types.js';

/** A conversation's shape without its text. It is terse, because each page carries its own. */
export interface TreeOutline {
  head: string;
  messages: [id: string, parent: string | null, depth: number, kept: boolean, hasText: boolean][];
}

/** A listed message. */
export interface ReaderTurn {
  id: string;
  depth: number;
  kept: boolean;
  hasText: boolean;
  parent: ReaderTurn | undefined;
  children: ReaderTurn[];
  /** Itself and the other replies to its parent, oldest first. More than one make a fork. */
  siblings: ReaderTurn[];
  /** The nearest message at or above it that has other siblings. */
  lastChoice?: ReaderTurn | undefined;
  /** Where its branch goes on, unless the reader chooses another sibling. */
  next?: ReaderTurn | undefined;
  /** Whether it has a row on the page, where the head can rest. Every path has at least one. */
  isStop: boolean;
}

export interface ReaderTree {
  /** Parents come before their children. */
  turns: Map<string, ReaderTurn>;
  /** The last message of the kept branch. */
  last: ReaderTurn;
}

export function buildTree({ head, messages }: TreeOutline): ReaderTree {
  const turns = link(messages);
  const last = turns.get(head);
  if (!last) throw new Error(`The conversation does not list its last message, ${head}.`);
  chooseContinuations(turns, last);
  markStops(turns);
  return { turns, last };
}

export function treeOutlineOf({ head, messages }: PublishedConversation): TreeOutline {
  return { head, messages: messages.map(({ id, parent, depth, kept, parts }) => [id, parent, depth, kept, !!parts]) };
}

/** The branch that a message names, from root to end. One that is not listed names the kept branch. */
export function pathOf(tree: ReaderTree, branch: string): ReaderTurn[] {
  let end = tree.turns.get(branch) ?? tree.last;
  while (end.next) end = end.next;
  return ancestryOf(end).reverse();
}

/** A message and those above it, nearest first. */
export function ancestryOf(start: ReaderTurn): ReaderTurn[] {
  const turns: ReaderTurn[] = [];
  for (let turn: ReaderTurn | undefined = start; turn; turn = turn.parent) turns.push(turn);
  return turns;
}

/** Such as "2 of 3". */
export function siblingLabel(turn: ReaderTurn): string {
  return `${turn.siblings.indexOf(turn) + 1} of ${turn.siblings.length}`;
}

function link(messages: TreeOutline['messages']): Map<string, ReaderTurn> {
  const turns = new Map<string, ReaderTurn>();
  const roots: ReaderTurn[] = [];
  for (const [id, parentId, depth, kept, hasText] of messages) {
    const parent = turns.get(parentId ?? '');
    const siblings = parent?.children ?? roots;
    const turn: ReaderTurn = { id, depth, kept, hasText, parent, children: [], siblings, isStop: hasText };
    siblings.push(turn);
    turns.set(id, turn);
  }
  for (const turn of turns.values()) turn.lastChoice = turn.siblings.length > 1 ? turn : turn.parent?.lastChoice;
  return turns;
}

/** The archive cuts excerpts along the same choice, so a savepoint opens on the branch that its page quotes. */
function chooseContinuations(turns: Map<string, ReaderTurn>, last: ReaderTurn): void {
  for (const turn of turns.values()) turn.next = turn.children.findLast(({ kept }) => kept) ?? turn.children.at(-1);
  for (const turn of ancestryOf(last)) if (turn.parent) turn.parent.next = turn;
}

/** A sibling with no published text gets a row only if its branch switch is needed to reach some text or to return. */
function markStops(turns: Map<string, ReaderTurn>): void {
  const leadsToText = new Set<ReaderTurn | undefined>();
  for (const turn of [...turns.values()].reverse()) {
    if (turn.hasText || leadsToText.has(turn)) leadsToText.add(turn).add(turn.parent);
  }
  for (const siblings of new Set([...turns.values()].map((turn) => turn.siblings))) {
    const leading = siblings.filter((sibling) => leadsToText.has(sibling));
    if (siblings.length === 1 || leading.length === 0) continue;
    const isOnlyWay = (sibling: ReaderTurn) =>
      leading.length === 1 && leading[0] === sibling && sibling.parent?.next === sibling;
    for (const sibling of siblings) sibling.isStop ||= !isOnlyWay(sibling);
  }
}
