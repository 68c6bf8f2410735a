import type { APIContext } from 'astro';
import { currentSite, notFound } from '../../current.js';
import { chartTexts, TEXTS_PER_PART } from '../chart/data.js';
import { placeInTime } from '../chart/times.js';

export async function getStaticPaths() {
  const { timeline } = await currentSite();
  const length = Math.ceil(timeline.length / TEXTS_PER_PART);
  return Array.from({ length }, (_, part) => ({ params: { part: String(part) } }));
}

export async function GET({ params: { part = '' } }: APIContext): Promise<Response> {
  const { trail, dates } = await currentSite();
  const start = Number(part) * TEXTS_PER_PART;
  const placed = placeInTime(trail, dates.timeZone).slice(start, start + TEXTS_PER_PART);
  if (!/^\d+$/.test(part) || placed.length === 0) return notFound();
  const savepoints = placed.map(({ savepoint }) => savepoint);
  return Response.json(chartTexts(savepoints, dates));
}
