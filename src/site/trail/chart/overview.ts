// The small picture of the whole trail. Its lanes, columns and marks are all limited, so its weight is too.
import { groupBy } from '../../../common/group.js';
import { counted } from '../../../common/wording.js';
import type { Family, Project, Savepoint, Trail } from '../../../trail/types.js';
import { bandsOf, fullestOf } from './cells.js';
import { dodge, type Piece } from './dodge.js';
import { lengthOf, type Span, shareOf, spanAround } from './span.js';
import { type Tick, ticksOf } from './ticks.js';
import { placeInTime } from './times.js';

type Dated = Pick<Savepoint, 'family' | 'status' | 'project'> & { at: number };

export interface Strip {
  /** `x` is a percentage, and `y` is in pixels from the lane's line. */
  marks: (Pick<Savepoint, 'family' | 'status'> & { x: number; y: number })[];
  /** In a box that is `columns` wide. */
  cells: { family: Family; path: string }[];
}

export interface Overview {
  columns: number;
  ticks: Omit<Tick, 'context'>[];
  /** The lane of the smaller projects has no slug. */
  lanes: (Strip & { label: string; slug: string | undefined; count: number })[];
  undated: number;
}

export const LANE_HEIGHT = 40;

const MAX_LANES = 6;
const MAX_MARKS = 250;
const [ROWS, PITCH] = [5, 7.5];
const COLUMNS_PER_TICK = 8;

/** @param columns How many marks fit side by side where it will be drawn. */
export function overviewOf(trail: Trail, timeZone: string, columns: number): Overview {
  const dated = placeInTime(trail, timeZone).flatMap(({ savepoint: { family, status, project }, at }) =>
    at === null ? [] : [{ family, status, project, at }],
  );
  const span = spanAround(dated);
  const named = largestProjects(trail);
  const byLane = groupBy(dated, ({ project }) => named.find(({ name }) => name === project));
  const others = trail.projects.size - named.length;
  const lanes = (others > 0 ? [...named, undefined] : named).map((project) => ({
    label: project?.label ?? counted(others, 'other project'),
    slug: project?.slug,
    count: project ? project.savepoints.length : trail.savepoints.length - countIn(named),
    pieces: dodge(byLane.get(project) ?? [], lengthOf(span) / columns, dated.length > MAX_MARKS ? 0 : ROWS).flat(),
  }));
  // Many projects together would dwarf each of the named ones.
  const fullest = fullestOf(lanes.flatMap(({ slug, pieces }) => (slug ? pieces : [])));
  const ticks = ticksOf(span, Math.round(columns / COLUMNS_PER_TICK));

  return {
    columns,
    // A label at the very end would stick out of the page.
    ticks: ticks.filter(({ share }) => (1 - share) * columns > 2).map(onOneLine),
    lanes: lanes.map(({ pieces, ...lane }) => ({
      ...lane,
      marks: marksOf(pieces, span),
      cells: cellsOf(pieces, span, columns, Math.max(fullest, fullestOf(pieces))),
    })),
    undated: trail.savepoints.length - dated.length,
  };
}

/** A year stands for its January, and a day for its midnight. The page gives the whole span in words. */
function onOneLine({ share, label, context }: Tick): Omit<Tick, 'context'> {
  const isStart = context !== '' && (label === 'Jan' || label === '00:00');
  return { share, label: isStart ? context : label };
}

/** In the trail's own order. */
function largestProjects(trail: Trail): Project[] {
  const projects = [...trail.projects.values()];
  if (projects.length <= MAX_LANES) return projects;
  const largest = projects.toSorted((a, b) => b.savepoints.length - a.savepoints.length).slice(0, MAX_LANES - 1);
  return projects.filter((project) => largest.includes(project));
}

function countIn(projects: Project[]): number {
  return projects.reduce((sum, { savepoints }) => sum + savepoints.length, 0);
}

function marksOf(pieces: Piece<Dated>[], span: Span): Strip['marks'] {
  return pieces.flatMap(({ at, row, isCell, items: [{ family, status }] }) =>
    isCell ? [] : [{ family, status, x: Number((shareOf(span, at) * 100).toFixed(1)), y: row * PITCH }],
  );
}

function cellsOf(pieces: Piece<Dated>[], span: Span, columns: number, fullest: number): Strip['cells'] {
  const bands = pieces.flatMap(({ at, items, isCell }) => {
    const x = (shareOf(span, at) * columns).toFixed(1);
    return isCell ? bandsOf(items, fullest, LANE_HEIGHT - 12).map((band) => ({ ...band, x })) : [];
  });
  return [...groupBy(bands, ({ family }) => family)].map(([family, ofFamily]) => ({
    family,
    path: ofFamily.map(({ x, top, height }) => `M${x} ${top}v${height}`).join(''),
  }));
}
