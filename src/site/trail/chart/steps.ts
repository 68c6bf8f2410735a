// Which savepoint each key of the keyboard moves the selection to.
import { least } from 'd3-array';
import { MAIN_LINKS } from '../../../trail/history/branch.js';
import { type Relation, relationsOf } from '../../../trail/relations.js';
import type { Link } from '../../../trail/types.js';
import type { Point } from './points.js';
import type { Row } from './rows.js';
import type { Scene } from './scene.js';

export type Step = 'earlier' | 'later' | 'first' | 'last' | 'up' | 'down' | 'ancestor' | 'descendant';

const LINK_ORDER: Link['type'][] = [...MAIN_LINKS, 'builds-on'];

/** The savepoint that a step leads to, or nothing if there is none. The first step lands in the top row. */
export function stepFrom(scene: Scene, rows: Row[], step: Step): Point | undefined {
  const { selected } = scene;
  const filled = rows.filter(({ points }) => points.length > 0);
  const index = filled.findIndex(({ points }) => selected && points.includes(selected));
  const points = filled[index]?.points;
  if (!selected || !points) return filled[0]?.points.at(step === 'last' ? -1 : 0);

  const ways: Record<Step, () => Point | undefined> = {
    earlier: () => points[points.indexOf(selected) - 1],
    later: () => points[points.indexOf(selected) + 1],
    first: () => points[0],
    last: () => points.at(-1),
    up: () => nearestInTime(filled[index - 1]?.points, selected.at),
    down: () => nearestInTime(filled[index + 1]?.points, selected.at),
    ancestor: () => along(relationsOf(selected).earlier, scene),
    descendant: () => along(relationsOf(selected).later, scene),
  };
  return ways[step]();
}

/** Of several links, a revision is followed before a drift, and a stated one before a guess. */
function along(links: Relation[], { chart, isMadeByThen }: Scene): Point | undefined {
  const rankOf = ({ type, basis }: Relation) => LINK_ORDER.indexOf(type) + (basis === 'stated' ? 0 : 0.5);
  const ends = links.toSorted((a, b) => rankOf(a) - rankOf(b)).flatMap(({ id }) => chart.byId.get(id ?? '') ?? []);
  return ends.find(isMadeByThen);
}

/** Undated savepoints count as later than all others. */
function nearestInTime(points: Point[] | undefined, at: number | null): Point | undefined {
  const timeOf = (time: number | null) => time ?? Number.MAX_SAFE_INTEGER;
  return least(points ?? [], (point: Point) => Math.abs(timeOf(point.at) - timeOf(at)));
}
