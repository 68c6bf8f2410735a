// The marks and lines of one row. Heights are measured from the row's line.
import { groupBy } from '../../../common/group.js';
import type { Columns } from './frame.js';
import type { PlacedPoint, Point } from './points.js';
import { type Stroke, strokesOf } from './strokes.js';

/** Savepoints that are too close to draw apart. */
export interface Cell {
  points: [Point, ...Point[]];
  x: number;
}

export interface Shapes {
  /** Left to right. */
  marks: PlacedPoint[];
  cells: Cell[];
  /** The lines between them, for a row that is one matter. */
  strokes(): Stroke[];
  /** Where the row's first savepoint is, or the edge that it lies beyond. */
  start: number;
}

export interface Plot extends Pick<Columns, 'timeWidth' | 'undatedWidth'> {
  /** For a dated savepoint. It may be off the screen. */
  xOf(point: Point): number;
  /** Where the whole axis starts. Cells are counted from there, so that they keep their members during a pan. */
  origin: number;
  isMadeByThen(point: Point): boolean;
  /** For a picture that may be shown smaller than it is laid out. */
  spacing?: number;
}

const MARK_SPACING = 15;
const CELL_WIDTH = 10;
const EDGE = 8;

/**
 * Marks move aside for each other. With too many for that, they are gathered into cells.
 * @param singledOut Savepoints that keep a mark of their own even then.
 */
export function shapesOf(points: Point[], plot: Plot, singledOut: (Point | undefined)[]): Shapes {
  const all = placed(points, plot);
  const visible = new Set(all.filter((mark) => isVisible(mark, plot)));
  const marks = [...visible];
  const plotWidth = plot.timeWidth + plot.undatedWidth;
  // Pushed into the other column, a mark would seem to have lost its date, or gained one.
  const columns = [
    { own: marks.filter(({ point }) => point.at !== null), from: 0, to: plot.timeWidth },
    { own: marks.filter(({ point }) => point.at === null), from: plot.timeWidth, to: plotWidth },
  ];
  const isCrowded =
    marks.length * MARK_SPACING > plotWidth / 2 ||
    columns.some(({ own, from, to }) => own.length * MARK_SPACING > to - from);
  if (!isCrowded) for (const { own, from, to } of columns) dodge(own, from, to, plot.spacing);
  for (const mark of all) if (!visible.has(mark)) mark.x = mark.x < 0 ? 0 : plot.timeWidth;

  const start = all[0]?.x ?? 0;
  if (isCrowded) return { ...gathered(marks, plot, singledOut), start, strokes: () => [] };
  return { marks, cells: [], start, strokes: () => strokesOf(all.filter(({ point }) => plot.isMadeByThen(point))) };
}

/** A cell's height goes by the square root of its count. */
export function cellsPath(cells: Cell[]): string {
  const bar = ({ x, points }: Cell) => {
    const height = Math.min(22, 5 + 2.5 * Math.sqrt(points.length));
    return `M${(x - 3).toFixed(1)} ${(-height / 2).toFixed(1)}h6v${height.toFixed(1)}h-6z`;
  };
  return cells.map(bar).join('');
}

/** The undated share their column evenly, in the order that they were written. */
function placed(points: Point[], { xOf, timeWidth, undatedWidth }: Plot): PlacedPoint[] {
  const dated = points.findLastIndex(({ at }) => at !== null) + 1;
  const step = undatedWidth / (points.length - dated);
  return points.map((point, index) => ({
    point,
    x: index < dated ? xOf(point) : timeWidth + (index - dated + 0.5) * step,
  }));
}

function isVisible({ point, x }: PlacedPoint, { timeWidth }: Plot): boolean {
  return point.at === null || (x >= 0 && x <= timeWidth);
}

function dodge(marks: PlacedPoint[], from: number, to: number, wanted = MARK_SPACING): void {
  const spacing = Math.min(wanted, (to - from) / marks.length);
  let floor = from + EDGE;
  for (const mark of marks) {
    mark.x = Math.max(mark.x, floor);
    floor = mark.x + spacing;
  }
  let ceiling = to - EDGE;
  for (const mark of marks.toReversed()) {
    mark.x = Math.min(mark.x, ceiling);
    ceiling = mark.x - spacing;
  }
}

function gathered(
  marks: PlacedPoint[],
  { origin, isMadeByThen }: Plot,
  singledOut: (Point | undefined)[],
): Pick<Shapes, 'marks' | 'cells'> {
  const shapes: Pick<Shapes, 'marks' | 'cells'> = { marks: [], cells: [] };
  const startOf = ({ point }: PlacedPoint) => (point.at === null ? 0 : origin);
  const middleOf = (mark: PlacedPoint) =>
    startOf(mark) + (Math.floor((mark.x - startOf(mark)) / CELL_WIDTH) + 0.5) * CELL_WIDTH;
  for (const [x, inCell] of groupBy(marks, middleOf)) {
    // Savepoints from after the as-of day are left out of a cell, unless it holds no others.
    const known = inCell.filter(({ point }) => isMadeByThen(point));
    const [first, ...others] = (known.length > 0 ? known : inCell).map(({ point }) => point);
    const single =
      inCell.find(({ point }) => singledOut.includes(point))?.point ?? (others.length === 0 ? first : undefined);
    if (first && others.length > 0) shapes.cells.push({ x, points: [first, ...others] });
    if (single) shapes.marks.push({ x, point: single });
  }
  return shapes;
}
