import type { Track } from './frame.js';
import { type Layout, type Position, positionOf } from './layout.js';
import type { Point } from './points.js';
import type { Span } from './span.js';

/** Its position is that of the end nearest to its mark. */
export interface Caption extends Position {
  point: Point;
  side: 'left' | 'right';
  room: number;
}

const [LEAST_ROOM, MOST_ROOM] = [120, 480];
const CLEARANCE = 14;

/** The marks that have room for words beside them. No two captions share a gap. */
export function captionsOf({ frame, spots }: Layout, tracks: Track[], span: Span): Caption[] {
  const captions: Caption[] = [];
  for (const track of tracks) {
    let isGapTaken = false;
    for (const spot of spots.get(track) ?? []) {
      const { x, y } = positionOf(spot, frame, span);
      const canHaveOne = !spot.bands && spot.at !== null && x >= 0 && x <= frame.timeWidth;
      const [before, after] = (canHaveOne && spot.room) || [0, 0];
      const right = Math.min(after - CLEARANCE, frame.timeWidth - x) - CLEARANCE;
      const left: number = isGapTaken ? 0 : Math.min(before - CLEARANCE, x) - CLEARANCE;
      const side = right >= LEAST_ROOM ? 'right' : 'left';
      const room = Math.min(side === 'right' ? right : left, MOST_ROOM);
      isGapTaken = side === 'right';
      if (room < LEAST_ROOM) continue;
      captions.push({ point: spot.points[0], x: side === 'right' ? x + CLEARANCE : x - CLEARANCE, y, side, room });
    }
  }
  return captions;
}
