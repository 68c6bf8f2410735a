// What the 404 page offers for a missed id, a month to a file.
import type { APIContext } from 'astro';
import { groupBy } from '../../../common/group.js';
import { shortened } from '../../../common/wording.js';
import { currentSite, notFound } from '../../current.js';
import { UNDATED } from '../../shared/dates.js';
import { PAGE_SIZE } from '../../shared/paging.js';

export type Days = Record<string, { id: string; headline: string }[]>;

export async function getStaticPaths() {
  const { months } = await currentSite();
  return [...new Set([...months.keys(), UNDATED])].map((month) => ({ params: { month } }));
}

export async function GET({ params: { month = '' } }: APIContext): Promise<Response> {
  const { months, timeline } = await currentSite();
  // An id says "undated" whenever its tag has no timestamp, even if the savepoint has an inferred date.
  const savepoints = month === UNDATED ? timeline.filter(({ id }) => id.startsWith(UNDATED)) : months.get(month);
  if (!savepoints) return notFound();
  const byDay = groupBy(savepoints, ({ timestamp }) => (month === UNDATED ? UNDATED : timestamp?.slice(0, 10)));
  const days = [...byDay].map(([day, ofDay]) => [
    day,
    ofDay.slice(0, PAGE_SIZE).map(({ id, headline }) => ({ id, headline: shortened(headline, 200) })),
  ]);
  return Response.json(Object.fromEntries(days));
}
