// What the 404 page offers for a missed id, a month to a file.
import { groupBy } from '../../../common/group.js';
import { shortened } from '../../../common/wording.js';
import type { Savepoint } from '../../../trail/types.js';
import type { Page, PageProps } from '../../page.js';
import { UNDATED } from '../../shared/dates.js';
import { PAGE_SIZE } from '../../shared/paging.js';
import type { Site } from '../../site.js';

export type Days = Record<string, { id: string; headline: string }[]>;

type ByDay = Map<string | undefined, Savepoint[]>;

export function pagesOf({ months, timeline }: Site): Page<ByDay>[] {
  // An id says "undated" whenever its tag has no timestamp, even if the savepoint has an inferred date.
  const undated = timeline.filter(({ id }) => id.startsWith(UNDATED));
  return [...new Map(months).set(UNDATED, undated)].map(([month, savepoints]) => ({
    params: { month },
    view: () => groupBy(savepoints, ({ timestamp }) => (month === UNDATED ? UNDATED : timestamp?.slice(0, 10))),
  }));
}

export default function daysOfMonth({ view: byDay }: PageProps<ByDay>): Response {
  const days = [...byDay].map(([day, ofDay]) => [
    day,
    ofDay.slice(0, PAGE_SIZE).map(({ id, headline }) => ({ id, headline: shortened(headline, 200) })),
  ]);
  return Response.json(Object.fromEntries(days));
}
