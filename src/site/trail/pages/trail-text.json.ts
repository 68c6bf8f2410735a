import type { APIContext } from 'astro';
import { currentSite, notFound } from '../../current.js';
import { chartTexts } from '../chart/data.js';
import { chartOf } from '../still/layout.js';

export async function getStaticPaths() {
  const { trail, dates } = await currentSite();
  const parts = new Set(chartOf(trail, dates.timeZone).chart.points.map(({ part }) => String(part)));
  return [...parts].map((part) => ({ params: { part } }));
}

export async function GET({ params }: APIContext): Promise<Response> {
  const { trail, dates } = await currentSite();
  const points = chartOf(trail, dates.timeZone).chart.points.filter(({ part }) => String(part) === params.part);
  if (points.length === 0) return notFound();
  return Response.json(
    chartTexts(
      points.flatMap(({ id }) => trail.byId.get(id) ?? []),
      dates,
    ),
  );
}
