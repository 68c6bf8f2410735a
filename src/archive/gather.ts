import { compareText } from '../order.js';
import type { Sources } from '../sources/types.js';
import { readCollected } from './collected/read.js';
import { rememberedBy } from './collected/remember.js';
import { readConversation } from './sightings.js';
import type { Gathered, Transcript } from './stages.js';
import type { ArchiveSettings } from './types.js';

/** Brings together what the live files hold and what collected files remember. */
export function gather(sources: Sources, settings: ArchiveSettings): Gathered {
  const live = sources.conversations.map((conversation) => readConversation(conversation, settings));
  const collected = sources.collectedFiles.map((path) => rememberedBy(readCollected(path), path));

  const transcripts = new Map<string, Transcript>();
  for (const transcript of [...live, ...collected].flatMap((part) => part.transcripts)) {
    const known = transcripts.get(transcript.id);
    transcripts.set(transcript.id, known ? withCollectedCopy(known, transcript) : transcript);
  }
  return {
    sightings: [...live, ...collected].flatMap((part) => part.sightings),
    transcripts: [...transcripts.values()].sort((a, b) => compareText(a.id, b.id)),
    findings: [...sources.findings, ...live.flatMap((part) => part.findings)],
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
