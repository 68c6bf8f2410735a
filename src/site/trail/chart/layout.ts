// Where everything is, in the plot's pixels.
import { type Band, bandsOf, fullestOf } from './cells.js';
import { dodge, type Piece, rowAt } from './dodge.js';
import { type Frame, LINE_SPACING, stepOf, type Track } from './frame.js';
import type { Point } from './points.js';
import { lengthOf, type Span, shareOf } from './span.js';

export interface Coordinates {
  x: number;
  y: number;
}

/** A mark or a cell. One with a time moves as the view pans, and an undated one has a fixed `x`. */
export interface Spot {
  at: number | null;
  x: number;
  y: number;
  points: [Point, ...Point[]];
  /** Only a cell has these. */
  bands?: Band[];
  /** Only a spot with no close neighbour has this: the free pixels to its left and right. */
  room?: [left: number, right: number];
}

export interface ChartLayout {
  frame: Frame;
  /** For each track, from left to right. */
  spots: Map<Track, Spot[]>;
  spotOf: Map<Point, Spot>;
}

/** Lays out the whole archive at one zoom level. Any span of that length can then be drawn from it. */
export function layOut(frame: Frame, length: number): ChartLayout {
  const step = stepOf(frame, length);
  const dodged = frame.tracks.map((track) => ({ track, bursts: dodge(track.dated, step, track.rows) }));
  const fullest = fullestOf(dodged.flatMap(({ bursts }) => bursts.flat()));
  const spots = new Map<Track, Spot[]>();
  const spotOf = new Map<Point, Spot>();
  for (const { track, bursts } of dodged) {
    const ofTrack = frame.isRoomy
      ? roomySpots(track, frame)
      : [...datedSpots(bursts, track, frame, step, fullest), ...undatedSpots(track, frame)];
    spots.set(track, ofTrack);
    for (const spot of ofTrack) for (const point of spot.points) spotOf.set(point, spot);
  }
  return { frame, spots, spotOf };
}

export function positionOf({ at, x, y }: Spot, frame: Frame, span: Span): Coordinates {
  return { x: at === null ? x : shareOf(span, at) * frame.timeWidth, y };
}

/** Whether any of it is inside the part of the plot that it belongs in. */
export function isVisible({ at }: Spot, frame: Frame, span: Span): boolean {
  const margin = stepOf(frame, lengthOf(span)) / 2;
  return at === null || (at > span.from - margin && at < span.to + margin);
}

export function visibleSpots({ frame, spots }: ChartLayout, track: Track, span: Span): Spot[] {
  return spots.get(track)?.filter((spot) => isVisible(spot, frame, span)) ?? [];
}

/** The spot nearest to the pointer, if one is within reach. */
export function nearestSpot(
  { frame, spots }: ChartLayout,
  span: Span,
  pointer: Coordinates,
  reach: number,
): Spot | undefined {
  const track = frame.tracks.find(({ top, height }) => pointer.y >= top && pointer.y < top + height);
  let nearest: Spot | undefined;
  let least = reach;
  for (const spot of (track && spots.get(track)) ?? []) {
    const { x, y } = positionOf(spot, frame, span);
    // A cell is a target from top to bottom, and a mark with a line to itself is one along with its words.
    const distance = Math.hypot(frame.isRoomy ? 0 : x - pointer.x, spot.bands ? 0 : y - pointer.y);
    if (distance < least && isVisible(spot, frame, span)) [nearest, least] = [spot, distance];
  }
  return nearest;
}

function roomySpots({ lane, line }: Track, frame: Frame): Spot[] {
  return lane.points.map((point, index) => ({
    at: point.at,
    x: firstUndatedColumn(frame),
    y: line + index * LINE_SPACING,
    points: [point],
    room: [Infinity, Infinity],
  }));
}

function datedSpots(bursts: Piece<Point>[][], track: Track, { pitch }: Frame, step: number, fullest: number): Spot[] {
  const gapTo = (at: number, other?: Piece<Point>) => (other ? (Math.abs(other.at - at) / step) * pitch : Infinity);
  return bursts.flatMap((burst, index) =>
    burst.map(({ at, row, items, isCell }): Spot => {
      const spot: Spot = { at, x: 0, y: track.line + row * pitch, points: items };
      if (isCell) spot.bands = bandsOf(items, fullest, cellRoom(track, pitch));
      if (burst.length === 1) spot.room = [gapTo(at, bursts[index - 1]?.at(-1)), gapTo(at, bursts[index + 1]?.[0])];
      return spot;
    }),
  );
}

/** A block of marks in their order, or one cell where there are too many. */
function undatedSpots(track: Track, frame: Frame): Spot[] {
  const { width, pitch } = frame;
  const [first, ...others] = track.undated;
  if (!first) return [];
  const left = firstUndatedColumn(frame);
  const columns = Math.floor((width - left) / pitch + 0.5);
  const rows = Math.ceil(track.undated.length / columns);
  if (rows > track.rows) {
    const bands = bandsOf(track.undated, track.undated.length, 2 * pitch);
    return [{ at: null, x: left, y: track.line, points: [first, ...others], bands, room: [0, Infinity] }];
  }
  return track.undated.map((point, index) => ({
    at: null,
    x: left + Math.floor(index / rows) * pitch,
    y: track.line + rowAt(index % rows) * pitch,
    points: [point],
  }));
}

function firstUndatedColumn({ timeWidth, pitch }: Frame): number {
  return timeWidth + pitch * 1.5;
}

function cellRoom({ rows }: Track, pitch: number): number {
  return rows * pitch - 2;
}
