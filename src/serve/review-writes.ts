import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { TrailError } from '../common/errors.js';
import { parseJson } from '../common/json.js';
import type { Follower } from '../core/follow.js';
import { changeSchema } from '../core/review/changes.js';
import type { ReviewSession } from '../core/review/session.js';

const requestSchema = z.union([
  changeSchema,
  z.object({ action: z.enum(['undo', 'suggest']) }),
  z.object({ action: z.literal('mark'), at: z.string(), headline: z.string(), context: z.string().optional() }),
]);

/** Takes one change from the review page. The answer is a sentence for the owner. */
export async function receiveChange(
  request: IncomingMessage,
  response: ServerResponse,
  session: ReviewSession,
  follower: Follower,
): Promise<unknown> {
  const answer = (status: number, message: string) =>
    response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(message);
  if (!isFromOwnPage(request, session.token)) {
    return answer(403, 'Nothing was changed, because this page is not from the running server. Reload it.');
  }
  const change = requestSchema.safeParse(parseJson(await text(request))).data;
  if (!change) return answer(400, 'Nothing was changed, because a value is missing or wrong.');
  try {
    if ('ids' in change) return answer(200, await session.save(change, follower));
    if (change.action === 'mark')
      return answer(200, await session.mark(change.at, change.headline, { context: change.context }, follower));
    return answer(200, await (change.action === 'undo' ? session.undo(follower) : session.suggest()));
  } catch (error) {
    if (!(error instanceof TrailError)) throw error;
    return answer(409, error.message);
  }
}

/** Any site that the owner visits can send a request to this port. */
function isFromOwnPage({ headers }: IncomingMessage, token: string): boolean {
  const [given, own] = [Buffer.from(String(headers['x-review-token'])), Buffer.from(token)];
  return headers.origin === `http://${headers.host}` && given.length === own.length && timingSafeEqual(given, own);
}
