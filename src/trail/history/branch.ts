// A savepoint's own line of descent. Where a decision was split, the other branches are no part of it.
import { successorsOf } from '../status.js';
import type { Link, Savepoint, Trail } from '../types.js';

type Index = Pick<Trail, 'byId'>;

export interface Step {
  /** From the savepoint before it in the list. */
  link: Link;
  savepoint: Savepoint;
}

/** No page has room to name more of the ways in which a decision was split. */
const MAX_ENDS = 4;

/** The links that change their target, in the order in which they are followed. */
export const MAIN_LINKS: Link['type'][] = ['revises', 'answers', 'drifts-from'];

/** Every type of link changes its target, except `builds-on`. */
export function isChange({ type }: Pick<Link, 'type'>): boolean {
  return type !== 'builds-on';
}

/** What a savepoint changed, then what that had changed, and so on. A revision is followed before a drift. */
export function stepsBack(start: Savepoint, { byId }: Index, most: number): Step[] {
  const steps: Step[] = [];
  for (let { links } = start; steps.length < most; ) {
    const [link] = MAIN_LINKS.flatMap((wanted) => links.filter(({ type, to }) => type === wanted && to !== null));
    const savepoint = byId.get(link?.to ?? '');
    if (!link || !savepoint) break;
    steps.push({ link, savepoint });
    links = savepoint.links;
  }
  return steps;
}

/** The nearest of those that it changed, and the nearest of those that changed it. */
export function branchAround(start: Savepoint, { byId }: Index, mostEachWay: number): Savepoint[] {
  const nearest = (next: (savepoint: Savepoint) => (string | null)[]) => {
    const found = new Set([start]);
    for (const member of found) {
      for (const id of next(member)) {
        const other = byId.get(id ?? '');
        if (other && found.size <= mostEachWay) found.add(other);
      }
    }
    return found;
  };
  const earlier = nearest(({ links }) => links.filter(isChange).map(({ to }) => to));
  const later = nearest(({ backlinks }) => backlinks.filter(isChange).map(({ from }) => from));
  return [...new Set([...earlier, ...later])];
}

export interface BranchEnd {
  savepoint: Savepoint;
  /** A link on the way to it is only inferred. */
  isGuess: boolean;
}

/** Makes a function that gives the last revision of a savepoint, or of each branch if it was split. None if nothing revised it. */
export function lastRevisionsIn({ byId }: Index): (savepoint: Savepoint) => BranchEnd[] {
  return endFinder((savepoint) => successorsOf(savepoint).map(({ from, basis }) => [byId.get(from ?? ''), basis]));
}

/** Makes a function that gives the savepoint with which a chain began. */
export function originsIn(trail: Index): (savepoint: Savepoint) => BranchEnd[] {
  return endFinder((later) => stepsBack(later, trail, 1).map(({ savepoint, link }) => [savepoint, link.basis]));
}

/** Every page of a chain asks, so each answer is kept. A chain may be too long for recursion. */
function endFinder(next: (savepoint: Savepoint) => [Savepoint | undefined, Link['basis']][]) {
  const known = new Map<Savepoint, BranchEnd[]>();
  const entered = new Set<Savepoint>();
  return (start: Savepoint): BranchEnd[] => {
    const stack = [start];
    for (let top = stack.at(-1); top && !known.has(start); top = stack.at(-1)) {
      entered.add(top);
      const steps = next(top);
      const [waiting] = steps.find(([other]) => other && !entered.has(other)) ?? [];
      if (waiting) {
        stack.push(waiting);
        continue;
      }
      const ends = steps.flatMap(([other, basis]) => {
        const beyond = (other && known.get(other)) ?? [];
        const own = beyond.length > 0 || !other ? beyond : [{ savepoint: other, isGuess: false }];
        return own.map(({ savepoint, isGuess }) => ({ savepoint, isGuess: isGuess || basis === 'inferred' }));
      });
      known.set(top, [...new Map(ends.map((end) => [end.savepoint, end])).values()].slice(-MAX_ENDS));
      stack.pop();
    }
    return known.get(start) ?? [];
  };
}
