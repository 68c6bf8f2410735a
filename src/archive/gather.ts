import type { Conversation, Sources } from '../chats/types.js';
import type { Finding } from '../common/finding.js';
import { compareText } from '../common/order.js';
import { readCollected } from './collected/read.js';
import { rememberedBy } from './collected/remember.js';
import { finding } from './rules.js';
import { fileKey, readConversation } from './sightings.js';
import type { Gathered, Sighting, Transcript } from './stages.js';
import type { ArchiveSettings } from './types.js';

/** Brings together what the live files hold and what collected files remember. */
export function gather(sources: Sources, settings: ArchiveSettings): Gathered {
  const live = joined(sources.conversations.map((conversation) => readConversation(conversation, settings)));
  const collected = joined(sources.collectedFiles.map((path) => rememberedBy(readCollected(path), path)));

  const transcripts = new Map<string, Transcript>();
  for (const transcript of [...live.transcripts, ...collected.transcripts]) {
    const known = transcripts.get(transcript.id);
    transcripts.set(transcript.id, known ? withCollectedCopy(known, transcript) : transcript);
  }
  tieChangedPassages(live.sightings, collected.sightings, transcripts);
  const outdated = checkEditedNotes(sources.conversations, live.sightings, collected.sightings);
  return {
    sightings: [...live.sightings, ...collected.sightings],
    transcripts: [...transcripts.values()].sort((a, b) => compareText(a.id, b.id)),
    findings: [...sources.findings, ...live.findings, ...outdated],
  };
}

function joined(parts: Gathered[]): Gathered {
  return {
    sightings: parts.flatMap((part) => part.sightings),
    transcripts: parts.flatMap((part) => part.transcripts),
    findings: parts.flatMap((part) => part.findings),
  };
}

/** The live transcript wins. The copy adds only what is gone, such as a branch whose file was deleted. */
function withCollectedCopy(known: Transcript, copy: Transcript): Transcript {
  const copies = new Map(copy.turns.map((turn) => [turn.id, turn]));
  const turns = known.turns.map((turn) => {
    const remembered = copies.get(turn.id);
    copies.delete(turn.id);
    if (!remembered) return turn;
    return turn.parts ? { ...turn, collectedParts: remembered.collectedParts } : { ...remembered, parent: turn.parent };
  });
  const title = known.title ?? copy.title;
  return { ...known, title, collectedTitle: copy.collectedTitle, turns: [...turns, ...copies.values()] };
}

/** A section that has gained or lost a tag has a new id, and must still know what was collected of it. */
function tieChangedPassages(live: Sighting[], collected: Sighting[], transcripts: Map<string, Transcript>): void {
  const passageOf = ({ conversation }: Sighting) => transcripts.get(conversation)?.turns[0];
  const copies = new Map(collected.filter(isInNote).map((copy) => [copy.id + copy.key, copy]));
  for (const sighting of live) {
    const copy = copies.get(sighting.id + sighting.key);
    const passage = copy && passageOf(sighting);
    if (passage) passage.collectedParts ??= passageOf(copy)?.collectedParts;
  }
}

/** An edit to a headline leaves the old savepoint behind. It goes if its note is now a draft, and is reported if not. */
function checkEditedNotes(conversations: Conversation[], live: Sighting[], collected: Sighting[]): Finding[] {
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

function isInNote(sighting: Sighting): boolean {
  return sighting.depth === null;
}
