// Where the keys lead, and how the view follows.
import { least } from 'd3-array';
import { dodge } from './dodge.js';
import { type Frame, stepOf } from './frame.js';
import type { Point } from './points.js';
import type { Scene } from './scene.js';
import { centredOn, lengthOf, SHORTEST_SPAN, type Span, shareOf, timeAt } from './span.js';

export type Step = 'earlier' | 'later' | 'first' | 'last' | 'up' | 'down' | 'ancestor' | 'descendant';

/** A mark nearer to an edge than this share of the width is brought to the middle. */
const EDGE = 0.02;

/** The savepoint that a step leads to, or nothing at the end of the way. The first step lands in the top lane. */
export function stepFrom({ lanes, selected, lineage }: Scene, step: Step, span: Span): Point | undefined {
  const filled = lanes.filter(({ points }) => points.length > 0);
  const laneIndex = filled.findIndex(({ points }) => selected && points.includes(selected));
  const points = filled[laneIndex]?.points;
  if (!selected || !points) return nearestInTime(filled[0]?.points, timeAt(span, step === 'last' ? 1 : 0));

  const beside = (list: Point[], distance: number) => list[list.indexOf(selected) + distance];
  const relatives = () => [...lineage].sort((a, b) => a.index - b.index);
  const ways: Record<Step, () => Point | undefined> = {
    earlier: () => beside(points, -1),
    later: () => beside(points, 1),
    first: () => points[0],
    last: () => points.at(-1),
    up: () => nearestInTime(filled[laneIndex - 1]?.points, selected.at),
    down: () => nearestInTime(filled[laneIndex + 1]?.points, selected.at),
    ancestor: () => beside(relatives(), -1),
    descendant: () => beside(relatives(), 1),
  };
  return ways[step]();
}

/** The span in which a savepoint is in view as a mark of its own. It is `span` itself where that will do. */
export function spanRevealing(point: Point, frame: Frame, span: Span): Span {
  const track = frame.tracks.find(({ lane }) => lane.points.includes(point));
  if (!track || point.at === null) return span;
  const isCrowded = (length: number) =>
    dodge(track.dated, stepOf(frame, length), track.rows)
      .flat()
      .some(({ isCell, items }) => isCell && items.some((item) => item === point));

  let length = lengthOf(span);
  while (length > SHORTEST_SPAN && isCrowded(length)) length /= 2;
  const isInside = Math.abs(shareOf(span, point.at) - 0.5) < 0.5 - EDGE;
  return isInside && length === lengthOf(span) ? span : centredOn(point.at, length);
}

/** Undated savepoints count as later than all others. */
function nearestInTime(points: Point[] | undefined, at: number | null): Point | undefined {
  const timeOf = (time: number | null) => time ?? Number.MAX_SAFE_INTEGER;
  return least(points ?? [], (point: Point) => Math.abs(timeOf(point.at) - timeOf(at)));
}
