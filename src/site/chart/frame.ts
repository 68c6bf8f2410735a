// How the plot's room is shared out. It stays the same while the reader zooms and pans.
import type { Lane } from './lanes.js';
import type { Point } from './points.js';

export type DatedPoint = Point & { at: number };

export interface Track {
  lane: Lane;
  top: number;
  height: number;
  /** Where its line runs. */
  middle: number;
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
}

/** The height that lanes aim to share. With many projects they take more. */
const HEIGHT_BUDGET = 500;
const [FEWEST_ROWS, MOST_ROWS] = [3, 9];
const LANE_PADDING = 10;
const LABEL_HEIGHT = 24;
const FEW_MARKS = 150;
const [LEAST_UNDATED_WIDTH, MOST_UNDATED_SHARE] = [64, 0.2];

/** @param isStacked Labels are above their lanes, as on a phone, and not beside them. */
export function frameOf(lanes: Lane[], width: number, isStacked: boolean): Frame {
  const count = lanes.reduce((sum, { points }) => sum + points.length, 0);
  const pitch = (count <= FEW_MARKS ? 15 : 12) - (isStacked ? 2 : 0);
  const projectRows = rowsFor(lanes.filter(({ kind }) => kind === 'project' || kind === 'heading').length, pitch);

  let top = 0;
  const tracks = lanes.map((lane): Track => {
    const rows = lane.kind === 'project' ? projectRows : FEWEST_ROWS;
    const body = lane.kind === 'heading' ? LANE_PADDING : rows * pitch + (lane.kind === 'project' ? LANE_PADDING : 2);
    const height = body + (isStacked || lane.kind === 'heading' ? LABEL_HEIGHT : 0);
    const dated = lane.points.filter((point): point is DatedPoint => point.at !== null);
    top += height;
    const middle = Math.round(top - body / 2);
    return { lane, top: top - height, height, middle, rows, dated, undated: lane.points.slice(dated.length) };
  });
  return { tracks, width, height: top, timeWidth: width - undatedWidth(tracks, width, pitch), pitch };
}

/** Always odd, so that the rows lie evenly about the line. */
function rowsFor(projectCount: number, pitch: number): number {
  const fitting = Math.floor(HEIGHT_BUDGET / projectCount / pitch);
  return Math.min(Math.max(fitting - 1 + (fitting % 2), FEWEST_ROWS), MOST_ROWS);
}

function undatedWidth(tracks: Track[], width: number, pitch: number): number {
  const columns = tracks.reduce((most, { undated, rows }) => Math.max(most, Math.ceil(undated.length / rows)), 0);
  if (columns === 0) return 0;
  if (tracks.every(({ dated }) => dated.length === 0)) return width;
  return Math.round(Math.max(LEAST_UNDATED_WIDTH, Math.min((columns + 2) * pitch, width * MOST_UNDATED_SHARE)));
}
