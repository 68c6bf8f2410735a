// Keeps marks from hiding each other. Nothing here depends on where the view starts, so panning moves nothing.
import { groupBy } from '../../../common/group.js';

interface Timed {
  at: number;
}

/** One mark, or a density cell that stands for all its items. */
export interface Piece<Item> {
  at: number;
  /** 0 is the lane's own line, and rows count up and down from it. */
  row: number;
  items: [Item, ...Item[]];
  isCell: boolean;
}

/** A cell may reach half a step past its last item, and needs to stay clear of the next burst. */
const BURST_GAP = 1.5;

/**
 * Splits a lane into bursts. A burst's marks keep their true time and dodge into rows. One that needs more rows than
 * there are becomes cells from end to end, which reads better than a mixture.
 *
 * @param items Oldest first.
 * @param step The time that the width of one mark covers.
 */
export function dodge<Item extends Timed>(items: Item[], step: number, rows: number): Piece<Item>[][] {
  return burstsOf(items, step * BURST_GAP).map((burst) => asMarks(burst, step, rows) ?? asCells(burst, step));
}

/** 0, -1, 1, -2, 2 and so on. */
export function rowAt(index: number): number {
  return index % 2 === 0 ? index / 2 : -(index + 1) / 2;
}

function burstsOf<Item extends Timed>(items: Item[], gap: number): Item[][] {
  const bursts: Item[][] = [];
  let previous = -Infinity;
  for (const item of items) {
    if (item.at - previous >= gap) bursts.push([]);
    bursts.at(-1)?.push(item);
    previous = item.at;
  }
  return bursts;
}

function asMarks<Item extends Timed>(burst: Item[], step: number, rows: number): Piece<Item>[] | undefined {
  const lastInRow: number[] = new Array(rows).fill(-Infinity);
  const marks: Piece<Item>[] = [];
  for (const item of burst) {
    const free = lastInRow.findIndex((last) => item.at - last >= step);
    if (free < 0) return undefined;
    lastInRow[free] = item.at;
    marks.push({ at: item.at, row: rowAt(free), items: [item], isCell: false });
  }
  return marks;
}

function asCells<Item extends Timed>(burst: Item[], step: number): Piece<Item>[] {
  const start = burst[0]?.at ?? 0;
  const columns = groupBy(burst, ({ at }) => Math.round((at - start) / step));
  return [...columns].map(([column, items]) => ({ at: start + column * step, row: 0, items, isCell: true }));
}
