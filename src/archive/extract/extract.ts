import { join } from 'node:path';
import type { Sources } from '../../chats/types.js';
import { compareText } from '../../common/order.js';
import { joinFiles } from '../collected/join.js';
import { extractCollected } from '../collected/occurrences.js';
import { findOutdated } from '../collected/outdated.js';
import { readCollected } from '../collected/read.js';
import { withPresentIds } from '../collected/renamed.js';
import type { Extracted, Occurrence, ParsedConversation } from '../internal-types.js';
import type { Retention } from '../select/levels.js';
import { type ArchiveSettings, KEPT_FILE, SUGGESTED } from '../types.js';
import { occurrencesOfRecords } from './decision-records.js';
import { readConversation } from './occurrences.js';

/** Brings together what the live files hold and what collected files remember. */
export async function extract(sources: Sources, settings: ArchiveSettings, retention?: Retention): Promise<Extracted> {
  const live = joined([
    ...sources.conversations
      .filter(({ record }) => !record)
      .map((conversation) => readConversation(conversation, settings)),
    { occurrences: occurrencesOfRecords(sources.conversations, settings), conversations: [], findings: [] },
  ]);
  const stored = joined(sources.collectedFiles.map((path) => extractCollected(readCollected(path), path)));
  const collected = withPresentIds({ ...stored, conversations: joinFiles(stored.conversations) }, live.occurrences);

  const suggestions = collected.occurrences.filter(({ record }) => SUGGESTED in record.extra);
  for (const copy of suggestions) {
    // Nobody wrote its tag, so nobody can mend it.
    copy.findings = [];
    // Taking its id out of `keep` takes a suggestion back.
    if (copy.place.path === join(settings.root, KEPT_FILE)) copy.isPrivate ||= !settings.keep.includes(copy.id);
  }
  // Of the copies in two collected files only one goes further, and it must not be the one that lacks the mark.
  const privateIds = new Set(collected.occurrences.filter(({ isPrivate }) => isPrivate).map(({ id }) => id));
  for (const copy of collected.occurrences) copy.isPrivate = privateIds.has(copy.id);

  const suggestedIn = new Set(suggestions.map(({ message }) => message));
  const conversations = new Map<string, ParsedConversation>();
  for (const conversation of [...live.conversations, ...collected.conversations]) {
    const known = conversations.get(conversation.id);
    conversations.set(conversation.id, known ? withCollectedCopy(known, conversation, suggestedIn) : conversation);
  }
  tieChangedPassages(live.occurrences, collected.occurrences, conversations);
  const outdated = await findOutdated(collected.occurrences, live.occurrences, sources.conversations, settings);
  const isPruned = (copy: Occurrence) => retention?.prune && copy.place.path === retention.path && outdated.has(copy);
  const remaining = collected.occurrences.filter((copy) => !isPruned(copy));
  return {
    occurrences: [...live.occurrences, ...remaining],
    conversations: [...conversations.values()].sort((a, b) => compareText(a.id, b.id)),
    findings: [
      ...sources.findings,
      ...live.findings,
      ...collected.findings,
      ...remaining.flatMap((copy) => outdated.get(copy) ?? []),
    ],
  };
}

function joined(parts: Extracted[]): Extracted {
  return {
    occurrences: parts.flatMap((part) => part.occurrences),
    conversations: parts.flatMap((part) => part.conversations),
    findings: parts.flatMap((part) => part.findings),
  };
}

/**
 * The live conversation wins. The copy adds only what is gone, such as a branch whose file was deleted,
 * and the messages in which a kept suggestion stands, since the log has no tag there.
 */
function withCollectedCopy(
  known: ParsedConversation,
  copy: ParsedConversation,
  suggestedIn: Set<string>,
): ParsedConversation {
  const copies = new Map(copy.messages.map((message) => [message.id, message]));
  const messages = known.messages.map((message) => {
    const remembered = copies.get(message.id);
    copies.delete(message.id);
    if (!remembered) return message;
    const hasTag = message.parts?.some((part) => 'savepoint' in part);
    return message.parts && (hasTag || !suggestedIn.has(message.id))
      ? { ...message, collectedParts: remembered.collectedParts }
      : { ...remembered, parent: message.parent };
  });
  const title = known.title ?? copy.title;
  return { ...known, title, collectedTitle: copy.collectedTitle, messages: [...messages, ...copies.values()] };
}

/** A section that has gained or lost a tag has a new id, and must still know what was collected of it. */
function tieChangedPassages(
  live: Occurrence[],
  collected: Occurrence[],
  conversations: Map<string, ParsedConversation>,
): void {
  const passageOf = ({ conversation }: Occurrence) => conversations.get(conversation)?.messages[0];
  const copies = new Map(collected.filter(isInNote).map((copy) => [copy.id + copy.key, copy]));
  for (const occurrence of live) {
    const copy = copies.get(occurrence.id + occurrence.key);
    const passage = copy && passageOf(occurrence);
    if (passage) passage.collectedParts ??= passageOf(copy)?.collectedParts;
  }
}

function isInNote(occurrence: Occurrence): boolean {
  return occurrence.depth === null;
}
