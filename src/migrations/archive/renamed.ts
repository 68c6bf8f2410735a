import type { Extracted, Occurrence } from '../../archive/internal-types.js';
import { folderDigest } from '../../archive/projects.js';
import type { Part } from '../../archive/types.js';
import { groupBy } from '../../common/group.js';

/** Moves what was collected under a former id to the present one, whose reading of the tag replaces the old reading. */
export function withPresentIds(collected: Extracted, live: Occurrence[]): Extracted {
  const liveIds = new Set(live.map(({ id }) => id));
  addIdsBeforeRetitling(
    live,
    collected.occurrences.filter(({ id }) => !liveIds.has(id)),
  );
  const present = new Map(
    [...collected.occurrences, ...live].flatMap((occurrence) =>
      occurrence.formerIds.filter((id) => !liveIds.has(id)).map((id) => [id, occurrence] as const),
    ),
  );
  if (present.size === 0) return collected;

  const renamed = (part: Part) =>
    'savepoint' in part ? { savepoint: present.get(part.savepoint)?.id ?? part.savepoint } : part;
  return {
    ...collected,
    occurrences: collected.occurrences.map((copy) => {
      const { id, formerIds, record, findings } = present.get(copy.id) ?? copy;
      return { ...copy, id, formerIds, record, findings };
    }),
    conversations: collected.conversations.map((conversation) => ({
      ...conversation,
      messages: conversation.messages.map((message) => {
        const parts = message.parts?.map(renamed) ?? null;
        return { ...message, parts, collectedParts: parts };
      }),
    })),
  };
}

/** A record with a new title or date has a new id. Its number, or else its file, shows that it was collected before. */
function addIdsBeforeRetitling(live: Occurrence[], gone: Occurrence[]): void {
  // A record's last folder is its repository, whatever project an alias or a rule has filed it in.
  const placeOf = ({ folders, folderDigests = folders.map(folderDigest), record: { extra }, key }: Occurrence) =>
    JSON.stringify([folderDigests.at(-1), extra.series, extra.number ?? key]);
  const isRecord = ({ format }: Occurrence) => format === 'adr';
  const records = groupBy(live.filter(isRecord), placeOf);
  const collected = groupBy(gone.filter(isRecord), placeOf);
  for (const [place, copies] of collected) {
    const [record, rival] = records.get(place) ?? [];
    if (!record || rival || new Set(copies.map(({ id }) => id)).size > 1) continue;
    record.formerIds = [
      ...new Set([...record.formerIds, ...copies.flatMap(({ id, formerIds }) => [id, ...formerIds])]),
    ];
  }
}
