import type { PageProps } from '../../page.js';
import { chartData } from '../chart/data.js';

export default function chart({ site }: PageProps): Response {
  const { trail, dates } = site;
  return Response.json(chartData(trail, dates.timeZone));
}
