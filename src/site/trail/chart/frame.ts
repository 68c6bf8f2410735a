// How the plot's room is shared out. It stays the same while the reader zooms and pans.
import { dodge } from './dodge.js';
import type { Lane } from './lanes.js';
import type { Point } from './points.js';
import { lengthOf, type Span } from './span.js';

export type DatedPoint = Point & { at: number };

export interface Size {
  width: number;
  /** Labels are above their lanes, as on a phone, and not beside them. */
  isStacked: boolean;
}

export interface Track {
  lane: Lane;
  top: number;
  height: number;
  /** Where its line runs, or the first of its lines. */
  line: number;
  rows: number;
  dated: DatedPoint[];
  undated: Point[];
}

export interface Frame {
  tracks: Track[];
  width: number;
  height: number;
  /** The part of the width that is time. The rest is for undated savepoints. */
  timeWidth: number;
  /** The distance between neighbouring marks. */
  pitch: number;
  /** There are so few savepoints that each has a line to itself, with room for its headline. */
  isRoomy: boolean;
}

export const LINE_SPACING = 30;

const [MAX_ROOMY, MAX_LARGE_MARKS] = [20, 150];
/** The heights that projects share: at the least, and where more rows would save marks from becoming cells. */
const [USUAL_HEIGHT, FULL_HEIGHT] = [400, 900];
const LANE_PADDING = 12;
const LABEL_HEIGHT = 24;
const [LEAST_UNDATED_WIDTH, MOST_UNDATED_SHARE] = [64, 0.2];

/** @param fitted The span that shows all that is in the lanes. */
export function frameOf(lanes: Lane[], { width, isStacked }: Size, fitted: Span): Frame {
  const count = lanes.reduce((sum, { points }) => sum + points.length, 0);
  // Threads already spread their marks out, and read better on one line each.
  const isRoomy = count <= MAX_ROOMY && lanes.every(({ kind }) => kind === 'project');
  const pitch = count > MAX_LARGE_MARKS ? 11 : isStacked && !isRoomy ? 12 : 15;
  const projects = new Set(lanes.map(({ project }) => project)).size;
  const usualRows = oddWithin(USUAL_HEIGHT / projects / pitch, 3, 9);
  const mostRows = oddWithin(FULL_HEIGHT / projects / pitch, 5, 13);
  const step = stepOf({ timeWidth: width * (1 - MOST_UNDATED_SHARE / 2), pitch }, lengthOf(fitted));

  let bottom = 0;
  const tracks = lanes.map((lane): Track => {
    const dated = lane.points.filter((point): point is DatedPoint => point.at !== null);
    const fewestRows = lane.kind === 'project' ? usualRows : 3;
    const rows = isRoomy || lane.kind === 'heading' ? lane.points.length : rowsFor(dated, step, fewestRows, mostRows);
    const body = rows * (isRoomy ? LINE_SPACING : pitch) + (lane.kind === 'thread' ? 4 : LANE_PADDING);
    const top = bottom;
    bottom += body + (isStacked || lane.kind === 'heading' ? LABEL_HEIGHT : 0);
    const line = Math.round(bottom - body / 2 - (isRoomy ? ((rows - 1) * LINE_SPACING) / 2 : 0));
    return { lane, top, height: bottom - top, line, rows, dated, undated: lane.points.slice(dated.length) };
  });
  return { tracks, width, height: bottom, timeWidth: width - undatedWidth(tracks, width, pitch), pitch, isRoomy };
}

/** The time that the width of one mark covers. */
export function stepOf({ timeWidth, pitch }: Pick<Frame, 'timeWidth' | 'pitch'>, length: number): number {
  return (length / Math.max(timeWidth, 1)) * pitch;
}

/** As many rows as the marks would use. Bursts that become cells even so ask for none. */
function rowsFor(dated: DatedPoint[], step: number, fewest: number, most: number): number {
  const pieces = dodge(dated, step, most).flat();
  const marks = pieces.filter(({ isCell }) => !isCell);
  if (marks.length < dated.length / 4) return fewest;
  return marks.reduce((rows, { row }) => Math.max(rows, 2 * Math.abs(row) + 1), fewest);
}

/** Odd, so that the rows lie evenly about the line. */
function oddWithin(wanted: number, least: number, most: number): number {
  return Math.min(Math.max(2 * Math.floor((wanted - 1) / 2) + 1, least), most);
}

function undatedWidth(tracks: Track[], width: number, pitch: number): number {
  const columnsOf = ({ undated, rows }: Track) => Math.ceil(undated.length / Math.max(rows, 1));
  const columns = tracks.reduce((most, track) => Math.max(most, columnsOf(track)), 0);
  if (columns === 0) return 0;
  if (tracks.every(({ dated }) => dated.length === 0)) return width;
  const wanted = (columns + 2) * pitch;
  return wanted > width * MOST_UNDATED_SHARE ? LEAST_UNDATED_WIDTH : Math.max(LEAST_UNDATED_WIDTH, wanted);
}
