// A file that git has merged can hold two versions of a savepoint, a conversation or a message, in any order.
import { groupBy } from '../../common/group.js';
import { compareText } from '../../common/order.js';
import { CONTEXT_LEVELS, type Part, type PublishedMessage } from '../types.js';
import type { Collected, CollectedLine, CollectedSavepoint } from './schema.js';

type Placed<Type> = { entry: Extract<CollectedLine, { type: Type }>; line: number };

/** One of each entry, with all that any version of it holds. */
export function joinEntries(
  entries: { entry: CollectedLine; line: number }[],
  outOfPlace: (line: number) => Error,
): Pick<Collected, 'savepoints' | 'conversations'> {
  const ofType = <Type>(type: Type) => entries.filter((placed): placed is Placed<Type> => placed.entry.type === type);
  const conversations = groupBy(ofType('conversation' as const), ({ entry }) => entry.id);
  const messages = groupBy(ofType('message' as const), ({ entry }) => entry.conversation);
  for (const [id, [{ line }]] of messages) if (!conversations.has(id)) throw outOfPlace(line);

  return {
    savepoints: [...groupBy(ofType('savepoint' as const), ({ entry }) => entry.id).values()].flatMap(joinSavepoint),
    conversations: [...conversations].map(([id, versions]) => {
      const own: Placed<'message'>[] = messages.get(id) ?? [];
      const known = new Set([null, ...own.map(({ entry }) => entry.id)]);
      const orphan = own.find(({ entry }) => !known.has(entry.parent));
      if (orphan) throw outOfPlace(orphan.line);

      const joined = joinMessages(own.map(({ entry }) => entry));
      const depthOf = (head: string) =>
        joined.find((message) => message.id === head)?.depth ?? Number.POSITIVE_INFINITY;
      const [longest = versions[0]] = versions.toSorted((a, b) => depthOf(b.entry.head) - depthOf(a.entry.head));
      // A title is dropped when it may name something withheld, and so one side's dropping it stands.
      const title = versions.every(({ entry }) => entry.title) ? longest.entry.title : null;
      return { conversation: { ...longest.entry, title, messages: joined }, line: versions[0].line };
    }),
  };
}

/** Versions that say the same become one. Those that differ are merged later, as any copies are. */
function joinSavepoint(versions: Placed<'savepoint'>[]): Collected['savepoints'] {
  const alike = groupBy(versions, ({ entry }) => JSON.stringify(entry.record));
  return [...alike.values()].map((same) => {
    const occurrences = groupBy(
      same.flatMap(({ entry }) => entry.tellings),
      ({ key, depth, ordinal }) => [key, depth, ordinal].join(),
    );
    const levelOf = ({ context }: CollectedSavepoint['tellings'][number]) => CONTEXT_LEVELS.indexOf(context);
    const tellings = [...occurrences.values()].map((copies) =>
      copies.reduce((a, b) => (levelOf(b) > levelOf(a) ? b : a)),
    );
    const replacedByUnpublished = same.some(({ entry }) => entry.replacedByUnpublished);
    return { savepoint: { ...same[0].entry, replacedByUnpublished, tellings }, line: same[0].line };
  });
}

function joinMessages(listed: PublishedMessage[]): PublishedMessage[] {
  const byId = groupBy(listed, ({ id }): string | null => id);
  const depthOf = (id: string | null) => byId.get(id)?.[0].depth ?? 0;
  const joined = [...byId.values()].map((versions) => ({
    ...versions.reduce((a, b) => (lengthOf(b.parts) > lengthOf(a.parts) ? b : a)),
    // Each side names the nearest ancestor that it lists.
    parent: versions.map(({ parent }) => parent).reduce((a, b) => (depthOf(b) > depthOf(a) ? b : a)),
    kept: versions.every(({ kept }) => kept),
  }));
  const seen = new Set<string | null>([null]);
  const isInOrder = joined.every(({ id, parent }) => seen.has(parent) && seen.add(id));
  return isInOrder ? joined : joined.sort((a, b) => a.depth - b.depth || compareText(a.time, b.time));
}

function lengthOf(parts: Part[] | null): number {
  return JSON.stringify(parts ?? []).length;
}
