import { toData, withoutPlaces } from '../../../core/data.js';
import { currentSite } from '../../current.js';

export async function GET(): Promise<Response> {
  const { trail } = await currentSite();
  return Response.json(toData(trail.savepoints.map(withoutPlaces)));
}
