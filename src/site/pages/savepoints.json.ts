import { toData, withoutPlaces } from '../../data.js';
import { currentSite } from '../current.js';

export async function GET(): Promise<Response> {
  const { trail } = await currentSite();
  return Response.json(toData(trail.savepoints.map(withoutPlaces)));
}
