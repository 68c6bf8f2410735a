// Conversations' titles, in a file for each first digit of their ids, so that /saved/ fetches a small share of them.
import type { APIContext } from 'astro';
import { currentSite, notFound } from '../../current.js';
import { titleOf } from '../../reader/title.js';

export async function getStaticPaths() {
  const { archive } = await currentSite();
  const digits = new Set([...archive.conversations.keys()].map((id) => id.charAt(0)));
  return [...digits].map((digit) => ({ params: { digit } }));
}

export async function GET({ params }: APIContext): Promise<Response> {
  const { archive, dates } = await currentSite();
  const own = [...archive.conversations.values()].filter(({ id }) => id.charAt(0) === params.digit);
  if (own.length === 0) return notFound();
  return Response.json(Object.fromEntries(own.map((conversation) => [conversation.id, titleOf(conversation, dates)])));
}
