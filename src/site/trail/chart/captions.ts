import type { Frame, Track } from './frame.js';
import { type ChartLayout, type Coordinates, positionOf, type Spot, visibleSpots } from './layout.js';
import type { Point } from './points.js';
import type { Span } from './span.js';

/** Its position is that of the end nearest to its mark. */
export interface Caption extends Coordinates {
  point: Point;
  side: 'left' | 'right';
  room: number;
}

/** Among more marks than this, words are clutter. */
const MAX_SPOTS = 36;
const LEAST_ROOM = 140;
/** Words stay much nearer to their own mark than to the next, or they could be taken for its. */
const [CLEARANCE, NEIGHBOUR_CLEARANCE] = [17, 56];

/** The marks that have room for words beside them. */
export function captionsOf(layout: ChartLayout, tracks: Track[], span: Span): Caption[] {
  const visible = tracks.map((track) => visibleSpots(layout, track, span));
  if (visible.flat().length > MAX_SPOTS) return [];
  return visible.flatMap((ofTrack) => captionTrack(ofTrack, layout.frame, span));
}

function captionTrack(spots: Spot[], frame: Frame, span: Span): Caption[] {
  const captions: Caption[] = [];
  let isGapTaken = false;
  for (const spot of spots) {
    const { x, y } = positionOf(spot, frame, span);
    const [before, after] = (!spot.bands && spot.room) || [0, 0];
    const edge = spot.at === null ? frame.width : frame.timeWidth;
    const right = Math.min(after - NEIGHBOUR_CLEARANCE, edge - x) - CLEARANCE;
    const left: number = isGapTaken ? 0 : Math.min(before - NEIGHBOUR_CLEARANCE, x) - CLEARANCE;
    // Words are looked for on the right, so the left has to offer much more.
    const side = right >= LEAST_ROOM && right * 3 >= left ? 'right' : 'left';
    const room = side === 'right' ? right : left;
    isGapTaken = side === 'right' && !frame.isRoomy;
    if (room < LEAST_ROOM) continue;
    captions.push({ point: spot.points[0], x: side === 'right' ? x + CLEARANCE : x - CLEARANCE, y, side, room });
  }
  return captions;
}
