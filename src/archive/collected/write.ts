import type { Curated, CuratedSavepoint } from '../curate.js';
import type { PublishedConversation } from '../types.js';
import { type CollectedLine, HEADER, lineSchema } from './schema.js';

/** One line for each savepoint, conversation and message, in a fixed order, so that a diff shows just what changed. */
export function collectedLines({ savepoints, conversations, excerpts }: Curated): string[] {
  const items = [
    ...savepoints.map((savepoint) => savepointLine(savepoint, excerpts.has(savepoint.entry.id))),
    ...conversations.flatMap(conversationLines),
  ];
  // Parsing fixes the order of keys, and drops every key that the format does not name, such as a path.
  return [HEADER, ...items.map((item) => lineSchema.parse(item))].map((item) => JSON.stringify(item));
}

function savepointLine({ entry, record, context, references }: CuratedSavepoint, hasText: boolean): CollectedLine {
  return {
    type: 'savepoint',
    id: entry.id,
    record,
    projectFrom: entry.projectFrom,
    context: hasText ? context : 'none',
    links: references.statedLinks,
    replacedByUnpublished: references.replacedByUnpublished,
    departures: entry.sightings[0].findings,
    tellings: [...new Set([...entry.agreeing, entry.shown])],
  };
}

function conversationLines(conversation: PublishedConversation): CollectedLine[] {
  return [
    { ...conversation, type: 'conversation' },
    ...conversation.messages.map((message) => ({
      ...message,
      type: 'message' as const,
      conversation: conversation.id,
    })),
  ];
}
