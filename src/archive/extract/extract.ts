import type { Conversation, Sources } from '../../chats/types.js';
import type { Finding } from '../../common/finding.js';
import { compareText } from '../../common/order.js';
import { extractCollected } from '../collected/occurrences.js';
import { readCollected } from '../collected/read.js';
import { withPresentIds } from '../collected/renamed.js';
import type { Extracted, Occurrence, ParsedConversation } from '../internal-types.js';
import { finding } from '../rules.js';
import type { ArchiveSettings } from '../types.js';
import { readConversation } from './occurrences.js';
import { fileKey } from './paths.js';

/** Brings together what the live files hold and what collected files remember. */
export function extract(sources: Sources, settings: ArchiveSettings): Extracted {
  const live = joined(sources.conversations.map((conversation) => readConversation(conversation, settings)));
  const stored = joined(sources.collectedFiles.map((path) => extractCollected(readCollected(path), path)));
  const collected = withPresentIds(stored, live.occurrences);

  const conversations = new Map<string, ParsedConversation>();
  for (const conversation of [...live.conversations, ...collected.conversations]) {
    const known = conversations.get(conversation.id);
    conversations.set(conversation.id, known ? withCollectedCopy(known, conversation) : conversation);
  }
  tieChangedPassages(live.occurrences, collected.occurrences, conversations);
  const outdated = checkEditedNotes(sources.conversations, live.occurrences, collected.occurrences);
  return {
    occurrences: [...live.occurrences, ...collected.occurrences],
    conversations: [...conversations.values()].sort((a, b) => compareText(a.id, b.id)),
    findings: [...sources.findings, ...live.findings, ...outdated],
  };
}

function joined(parts: Extracted[]): Extracted {
  return {
    occurrences: parts.flatMap((part) => part.occurrences),
    conversations: parts.flatMap((part) => part.conversations),
    findings: parts.flatMap((part) => part.findings),
  };
}

/** The live conversation wins. The copy adds only what is gone, such as a branch whose file was deleted. */
function withCollectedCopy(known: ParsedConversation, copy: ParsedConversation): ParsedConversation {
  const copies = new Map(copy.messages.map((message) => [message.id, message]));
  const messages = known.messages.map((message) => {
    const remembered = copies.get(message.id);
    copies.delete(message.id);
    if (!remembered) return message;
    return message.parts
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

/** An edit to a headline leaves the old savepoint behind. It goes if its note is now a draft, and is reported if not. */
function checkEditedNotes(conversations: Conversation[], live: Occurrence[], collected: Occurrence[]): Finding[] {
  if (collected.length === 0) return [];
  const notes = conversations.flatMap(({ draft, messages: [first] }) =>
    first?.role === 'note' ? [{ draft, path: first.origin.path }] : [],
  );
  const notesByKey = new Map(notes.map((note) => [fileKey(note.path), note]));
  const liveIds = new Set(live.map(({ id }) => id));
  return collected.filter(isInNote).flatMap((copy) => {
    const note = notesByKey.get(copy.key);
    if (!note || liveIds.has(copy.id)) return [];
    copy.isPrivate ||= note.draft;
    const message = `${copy.id} was collected from this note, which no longer holds it.`;
    return [finding('edited-after-collecting', message, { id: copy.id, path: note.path })];
  });
}

function isInNote(occurrence: Occurrence): boolean {
  return occurrence.depth === null;
}
