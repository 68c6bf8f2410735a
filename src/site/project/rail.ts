import { groupBy } from '../../common/group.js';
import type { Family, Link, Savepoint, Trail } from '../../trail/types.js';
import { LINK_FAMILIES } from '../marks/marks.js';
import { DAY, durationOf, lengthOf } from '../trail/chart/span.js';

/** `upper` starts at this row's mark and runs down, `lower` comes down to it, and `through` passes by. */
interface RailLine {
  column: number;
  end: 'upper' | 'lower' | 'through';
}

type RailArc = { family: Family; basis: Link['basis'] };

export interface RailRow {
  /** The column of the row's own mark. */
  column: number;
  threads: RailLine[];
  arcs: (RailLine & RailArc)[];
}

export interface Rail {
  columns: number;
  rows: { savepoint: Savepoint; row: RailRow; gapAfter?: { label: string; row: RailRow } }[];
}

/** Rows from `first` to `last`. One that goes on to another page reaches past this page's rows. */
interface RowRange {
  first: number;
  last: number;
}

// A phone has room for no more. What does not fit is still named in each row's text.
const MAX_LANES = 7;
const MAX_TRACKS = 4;
const LONG_GAP = 42 * DAY;

/** Lays out one page of a project, newest first: links on tracks to the left, then a lane for each thread. */
export function layOutRail(page: Savepoint[], trail: Trail): Rail {
  const tracks = assignColumns(arcsOf(page, trail), MAX_TRACKS).filter(({ column }) => column < MAX_TRACKS);
  const lanes = assignColumns(threadsOf(page, trail), MAX_LANES);
  const trackCount = columnCount(tracks);
  const arcs = tracks.map((arc) => ({ ...arc, column: trackCount - 1 - arc.column }));
  const threads = lanes.map((lane) => ({ ...lane, column: trackCount + lane.column }));
  const drawn = threads.filter(({ first, last, column }) => first < last && column < trackCount + MAX_LANES);
  const columnOf = new Map(threads.flatMap(({ members, column }) => members.map((member) => [member, column])));

  const rowAt = (index: number, column = 0): RailRow => ({
    column,
    threads: linesAt(drawn, index),
    arcs: linesAt(arcs, index),
  });
  const rows = page.map((savepoint, index) => {
    const label = gapLabel(savepoint, page[index + 1]);
    const gapAfter = label ? { label, row: rowAt(index + 0.5) } : undefined;
    return { savepoint, row: rowAt(index, columnOf.get(savepoint)), gapAfter };
  });
  return { columns: trackCount + columnCount(lanes), rows };
}

function threadsOf(page: Savepoint[], trail: Trail): (RowRange & { members: Savepoint[] })[] {
  const rowOf = rowFinder(page);
  const groups = [...groupBy(page, (savepoint) => savepoint.thread ?? savepoint).values()];
  return groups
    .map((members) => {
      const whole = trail.threads.get(members[0].thread ?? '')?.savepoints ?? members;
      const rows = [...members, ...whole.slice(0, 1), ...whole.slice(-1)].map(rowOf);
      return { first: Math.min(...rows), last: Math.max(...rows), members };
    })
    .sort((a, b) => b.members.length - a.members.length);
}

function arcsOf(page: Savepoint[], trail: Trail): (RowRange & RailArc)[] {
  const rowOf = rowFinder(page);
  const onPage = new Set(page.map(({ id }) => id));
  const pairs = page.flatMap(({ id, links, backlinks }) => [
    ...links.map((link) => ({ ...link, from: id })),
    ...backlinks.filter(({ from }) => !onPage.has(from ?? '')).map((link) => ({ ...link, to: id })),
  ]);
  return pairs
    .flatMap(({ from, to, type, basis }) => {
      const [later, earlier] = [trail.byId.get(from ?? ''), trail.byId.get(to ?? '')];
      if (!later || later.project !== earlier?.project) return [];
      const rows = [rowOf(later), rowOf(earlier)];
      return [{ first: Math.min(...rows), last: Math.max(...rows), family: LINK_FAMILIES[type], basis }];
    })
    .sort((a, b) => a.last - a.first - (b.last - b.first));
}

function rowFinder(page: Savepoint[]): (savepoint: Savepoint) => number {
  const rows = new Map(page.map((savepoint, index) => [savepoint, index]));
  const newest = page[0]?.timestamp ?? '';
  return (savepoint) =>
    rows.get(savepoint) ?? (savepoint.timestamp && savepoint.timestamp >= newest ? -1 : page.length);
}

/** Gives each span the first column that is free all along it, or `limit` when none is. */
function assignColumns<Item extends RowRange>(spans: Item[], limit: number): (Item & { column: number })[] {
  const columns: RowRange[][] = Array.from({ length: limit }, () => []);
  return spans.map((span) => {
    const free = columns.findIndex((taken) => taken.every(({ first, last }) => last < span.first || first > span.last));
    columns[free]?.push(span);
    return { ...span, column: free < 0 ? limit : free };
  });
}

function columnCount(spans: { column: number }[]): number {
  return Math.max(0, ...spans.map(({ column }) => column + 1));
}

function linesAt<Item extends RowRange & { column: number }>(spans: Item[], row: number): (Item & RailLine)[] {
  return spans
    .filter(({ first, last }) => first <= row && row <= last)
    .map((span) => ({ ...span, end: row === span.first ? 'upper' : row === span.last ? 'lower' : 'through' }));
}

function gapLabel(later: Savepoint, earlier: Savepoint | undefined): string | undefined {
  if (!later.timestamp || !earlier?.timestamp) return undefined;
  const gap = { from: Date.parse(earlier.timestamp), to: Date.parse(later.timestamp) };
  return lengthOf(gap) < LONG_GAP ? undefined : `${durationOf(gap)} earlier`;
}
