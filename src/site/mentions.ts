import type { Part } from '../archive/types.js';
import type { Savepoint, Trail } from '../trail/types.js';

/** As much of a savepoint as another's page shows. */
export type Mention = Pick<
  Savepoint,
  'id' | 'number' | 'headline' | 'family' | 'status' | 'timestamp' | 'timestampIsZoneless'
>;

/** By id. A trail's `byId` will do. */
export type Mentions = ReadonlyMap<string, Mention>;

export function mentionOf({ id, number, headline, family, status, timestamp, timestampIsZoneless }: Mention): Mention {
  return { id, number, headline, family, status, timestamp, timestampIsZoneless };
}

/** Ids that are not on the trail are passed over. */
export function mentionsOf(ids: (string | null)[], { byId }: Trail): Mentions {
  const savepoints = ids.flatMap((id) => byId.get(id ?? '') ?? []);
  return new Map(savepoints.map((savepoint) => [savepoint.id, mentionOf(savepoint)]));
}

export function idsTaggedIn(messages: { parts: Part[] | null }[]): string[] {
  return messages.flatMap(({ parts }) => parts ?? []).flatMap((part) => ('savepoint' in part ? part.savepoint : []));
}
