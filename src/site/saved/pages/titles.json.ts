// Conversations' titles, in a file for each first digit of their ids, so that /saved/ fetches a small share of them.
import type { PublishedConversation } from '../../../archive/types.js';
import { groupBy } from '../../../common/group.js';
import type { Page, PageProps } from '../../page.js';
import { titleOf } from '../../reader/title.js';
import type { Site } from '../../site.js';

export function pagesOf({ archive }: Site): Page<PublishedConversation[]>[] {
  const byDigit = groupBy([...archive.conversations.values()], ({ id }) => id.charAt(0));
  return [...byDigit].map(([digit, conversations]) => ({ params: { digit }, view: () => conversations }));
}

export default function titles({ site, view: conversations }: PageProps<PublishedConversation[]>): Response {
  return Response.json(Object.fromEntries(conversations.map((one) => [one.id, titleOf(one, site.dates)])));
}
