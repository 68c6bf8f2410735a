import type { PageProps } from '../../page.js';

export default function movedMessages({ site }: PageProps): Response {
  return Response.json([...site.archive.movedMessages]);
}
