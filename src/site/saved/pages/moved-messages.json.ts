import { currentSite } from '../../current.js';

export async function GET(): Promise<Response> {
  const { archive } = await currentSite();
  return Response.json([...archive.movedMessages]);
}
