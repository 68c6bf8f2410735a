import { isTagRule, tagFinding } from '../rules.js';
import type { Gathered, Sighting } from '../stages.js';
import type { Collected } from './schema.js';

/** Presents a collected file as a source like any other. */
export function rememberedBy({ savepoints, conversations }: Collected, path: string): Gathered {
  const titles = new Map(conversations.map(({ conversation }) => [conversation.id, conversation.title]));
  return {
    sightings: savepoints.flatMap(({ savepoint, line }) => {
      const { id, record, projectFrom, departures, tellings } = savepoint;
      const isInTag = projectFrom === 'tag';
      return tellings.map(
        ({ context, ...telling }): Sighting => ({
          ...telling,
          id,
          record: isInTag ? record : { ...record, project: null },
          place: { path, line },
          fallback: isInTag ? { project: null, projectFrom: null } : { project: record.project, projectFrom },
          title: titles.get(telling.conversation) ?? null,
          isPrivate: !record.publish,
          findings: departures.flatMap(({ rule, message }) =>
            isTagRule(rule) ? [tagFinding(rule, message, { id, path, line })] : [],
          ),
          available: context,
          collected: savepoint,
        }),
      );
    }),
    findings: [],
    transcripts: conversations.map(({ conversation: { id, kind, format, title, head, messages }, line }) => ({
      id,
      kind,
      format,
      title,
      collectedTitle: title,
      head,
      turns: messages.map((message, index) => ({
        ...message,
        collectedParts: message.parts,
        place: { path, line: line + index + 1 },
      })),
    })),
  };
}
