// The marks and lines of one row. Heights are measured from the row's line.
import { curveBasis, line } from 'd3-shape';
import { groupBy } from '../../../common/group.js';
import type { Family, Link } from '../../../trail/types.js';
import { LINK_FAMILIES } from '../../marks/marks.js';
import type { Columns } from './frame.js';
import { isChange } from './matters.js';
import type { Point } from './points.js';

export interface Mark {
  point: Point;
  x: number;
}

/** Savepoints that are too close to draw apart. */
export interface Cell {
  points: [Point, ...Point[]];
  x: number;
}

export interface Stroke {
  path: string;
  family: Family | 'thread';
  basis: Link['basis'];
}

export interface Shapes {
  /** Left to right. */
  marks: Mark[];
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
  isKnown(point: Point): boolean;
}

const MARK_ROOM = 15;
const CELL_WIDTH = 10;
const EDGE = 8;
const ARC_DEPTH = 10;

const straight = line().digits(1);
const curved = line().curve(curveBasis).digits(1);

/**
 * Marks move aside for each other. With too many for that, they are gathered into cells.
 * @param singledOut Savepoints that keep a mark of their own even then.
 */
export function shapesOf(points: Point[], plot: Plot, singledOut: (Point | undefined)[]): Shapes {
  const all = placed(points, plot);
  const visible = new Set(all.filter((mark) => isVisible(mark, plot)));
  const marks = [...visible];
  const plotWidth = plot.timeWidth + plot.undatedWidth;
  const isCrowded = marks.length * MARK_ROOM > plotWidth / 2;
  if (!isCrowded) dodge(marks, plotWidth);
  for (const mark of all) if (!visible.has(mark)) mark.x = mark.x < 0 ? 0 : plot.timeWidth;

  const start = all[0]?.x ?? 0;
  if (isCrowded) return { ...gathered(marks, plot, singledOut), start, strokes: () => [] };
  return { marks, cells: [], start, strokes: () => strokesOf(all.filter(({ point }) => plot.isKnown(point))) };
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
function placed(points: Point[], { xOf, timeWidth, undatedWidth }: Plot): Mark[] {
  const dated = points.findLastIndex(({ at }) => at !== null) + 1;
  const step = undatedWidth / (points.length - dated);
  return points.map((point, index) => ({
    point,
    x: index < dated ? xOf(point) : timeWidth + (index - dated + 0.5) * step,
  }));
}

function isVisible({ point, x }: Mark, { timeWidth }: Plot): boolean {
  return point.at === null || (x >= 0 && x <= timeWidth);
}

function dodge(marks: Mark[], width: number): void {
  let floor = EDGE;
  for (const mark of marks) {
    mark.x = Math.max(mark.x, floor);
    floor = mark.x + MARK_ROOM;
  }
  let ceiling = width - EDGE;
  for (const mark of marks.toReversed()) {
    mark.x = Math.min(mark.x, ceiling);
    ceiling = mark.x - MARK_ROOM;
  }
}

function gathered(
  marks: Mark[],
  { origin, isKnown }: Plot,
  singledOut: (Point | undefined)[],
): Pick<Shapes, 'marks' | 'cells'> {
  const shapes: Pick<Shapes, 'marks' | 'cells'> = { marks: [], cells: [] };
  const startOf = ({ point }: Mark) => (point.at === null ? 0 : origin);
  const middleOf = (mark: Mark) =>
    startOf(mark) + (Math.floor((mark.x - startOf(mark)) / CELL_WIDTH) + 0.5) * CELL_WIDTH;
  for (const [x, inCell] of groupBy(marks, middleOf)) {
    // What had not yet been made is left out of a cell that holds anything that had.
    const known = inCell.filter(({ point }) => isKnown(point));
    const [first, ...others] = (known.length > 0 ? known : inCell).map(({ point }) => point);
    const single =
      inCell.find(({ point }) => singledOut.includes(point))?.point ?? (others.length === 0 ? first : undefined);
    if (first && others.length > 0) shapes.cells.push({ x, points: [first, ...others] });
    if (single) shapes.marks.push({ x, point: single });
  }
  return shapes;
}

/** A link to the step before runs along the line. One that passes over steps dips beneath them. */
function strokesOf(marks: Mark[]): Stroke[] {
  const [from = 0, to = 0] = [marks[0]?.x, marks.at(-1)?.x];
  if (marks.length > 1 && !marks.some(({ point }) => [...point.links, ...point.backlinks].some(isChange))) {
    return [
      {
        path:
          straight([
            [from, 0],
            [to, 0],
          ]) ?? '',
        family: 'thread',
        basis: 'inferred',
      },
    ];
  }
  const indexes = new Map(marks.map(({ point }, index) => [point.id, index]));
  return marks.flatMap(({ point, x }, index) => {
    const links = point.links.filter(isChange).map((link) => ({ ...link, index: indexes.get(link.to ?? '') ?? -1 }));
    return links.flatMap(({ type, basis, index: target }) => {
      const from = marks[target]?.x;
      if (from === undefined || from === x) return [];
      const bend = Math.sign(x - from) * Math.min(Math.abs(x - from) / 3, 24);
      const path =
        Math.abs(index - target) === 1
          ? straight([
              [from, 0],
              [x, 0],
            ])
          : curved([
              [from, 0],
              [from + bend / 2, ARC_DEPTH],
              [from + bend, ARC_DEPTH],
              [x - bend, ARC_DEPTH],
              [x - bend / 2, ARC_DEPTH],
              [x, 0],
            ]);
      return [{ path: path ?? '', family: LINK_FAMILIES[type], basis }];
    });
  });
}
