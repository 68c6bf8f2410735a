import { toData, withoutPlaces } from '../../../core/data.js';
import type { PageProps } from '../../page.js';

export default function data({ site }: PageProps): Response {
  return Response.json(toData(site.trail.savepoints.map(withoutPlaces)));
}
