import type { Savepoint } from '../../../trail/types.js';

export const FILTERS = ['project', 'function', 'category', 'importance'] as const;
export type ChartFilter = (typeof FILTERS)[number];

type Shared = 'id' | 'family' | 'abandoned' | 'recordStatus' | 'replacedByUnpublished' | 'links' | 'backlinks';

/** A savepoint as the chart knows it. `project` is a slug. */
export interface Point extends Pick<Savepoint, Shared>, Record<ChartFilter, string | null> {
  index: number;
  at: number | null;
  isDateAlone: boolean;
  project: string;
  /** Its thread's label. */
  thread: string | null;
  /** About how wide its headline is, so that its row has its height before the words arrive. */
  headlineEms: number;
  /** Which file holds its words. */
  part: number;
}

export interface PlacedPoint {
  point: Point;
  x: number;
}
