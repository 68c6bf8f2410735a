import { currentSite } from '../../current.js';
import { chartData } from '../chart/data.js';

export async function GET(): Promise<Response> {
  const { trail, dates } = await currentSite();
  return Response.json(chartData(trail, dates.timeZone));
}
