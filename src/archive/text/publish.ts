import { groupBy } from '../../group.js';
import type { Masker } from '../masking/masker.js';
import type { Selection } from '../select.js';
import type { Sighting, Transcript, Turn } from '../stages.js';
import type { Excerpt, Part, PublishedConversation, PublishedMessage } from '../types.js';
import { anchorsOf, hasContent } from './parts.js';
import { around, beginning, ending, everything, keep, type Slice } from './slices.js';
import { Tree } from './tree.js';
import { publishableText } from './withhold.js';

export interface PublishedText {
  conversations: PublishedConversation[];
  excerpts: Map<string, Excerpt>;
}

interface Passage {
  turn: Turn;
  parts: Part[];
  slices: Slice[];
}

/** Chooses the text around the published savepoints. Nothing else of a conversation goes any further. */
export function publishText(transcripts: Transcript[], selection: Selection, masker: Masker): PublishedText {
  const { published, withheld } = selection;
  const byConversation = (sighting: Sighting) => sighting.conversation;
  const withText = [...published.values()].filter(({ context }) => context !== 'none');
  const inFull = withText.filter(({ context }) => context === 'full').flatMap(({ entry }) => entry.agreeing);
  const wholeIds = new Set(inFull.map(byConversation));
  const shown = groupBy(
    withText.map(({ entry }) => entry.shown),
    byConversation,
  );
  const hidden = groupBy(
    withheld.flatMap(({ entry }) => entry.sightings),
    byConversation,
  );

  const result: PublishedText = { conversations: [], excerpts: new Map() };
  for (const transcript of transcripts) {
    const isWhole = transcript.kind === 'chat' && wholeIds.has(transcript.id);
    if (!isWhole && !shown.has(transcript.id)) continue;

    const tree = new Tree(transcript);
    const { title, partsOf } = publishableText(tree, hidden.get(transcript.id) ?? [], selection, masker);
    const passages = isWhole ? transcript.turns.map((turn) => passageOf(turn, partsOf(turn), everything)) : [];
    for (const [turnId, sightings] of groupBy(shown.get(transcript.id) ?? [], (sighting) => sighting.message)) {
      const turn = tree.get(turnId);
      if (!turn) continue;
      const anchors = anchorsOf(partsOf(turn));
      for (const { id } of sightings) {
        const window = windowOf(tree, turn, anchors.get(id), partsOf);
        passages.push(...window);
        if (window.length > 0) result.excerpts.set(id, excerptOf(tree, turn, window));
      }
    }
    const messages = messagesOf(tree, passages);
    const { id, kind, format, head } = transcript;
    if (messages.some(({ parts }) => parts)) result.conversations.push({ id, kind, format, title, head, messages });
  }
  return result;
}

function windowOf(tree: Tree, turn: Turn, anchor: number | undefined, partsOf: (turn: Turn) => Part[]): Passage[] {
  if (anchor === undefined) return [];
  return [
    ...tree.before(turn).map((earlier) => passageOf(earlier, partsOf(earlier), ending)),
    passageOf(turn, partsOf(turn), (parts) => around(parts, anchor)),
    ...tree.after(turn).map((later) => passageOf(later, partsOf(later), beginning)),
  ];
}

function passageOf(turn: Turn, parts: Part[], cut: (parts: Part[]) => Slice[]): Passage {
  return { turn, parts, slices: cut(parts) };
}

function excerptOf(tree: Tree, turn: Turn, window: Passage[]): Excerpt {
  const messages = window
    .map((passage) => messageOf(passage.turn, keep(passage.parts, passage.slices)))
    .filter((message) => message.parts);
  const later = tree.lastOnBranchOf(turn).depth - (messages.at(-1) ?? turn).depth;
  return { kind: tree.transcript.kind, messages, later };
}

function messagesOf(tree: Tree, passages: Passage[]): PublishedMessage[] {
  const texts = new Map<string, Part[]>();
  for (const [turn, overlapping] of groupBy(passages, (passage) => passage.turn)) {
    const parts = keep(
      overlapping[0].parts,
      overlapping.flatMap((passage) => passage.slices),
    );
    if (hasContent(parts)) texts.set(turn.id, parts);
  }
  const withText = tree.transcript.turns.filter((turn) => texts.has(turn.id));
  return tree.outline(withText).map((turn) => messageOf(turn, texts.get(turn.id) ?? []));
}

function messageOf({ id, parent, depth, kept, role, time }: Turn, parts: Part[]): PublishedMessage {
  const content = hasContent(parts) ? { role, time, parts } : { role: null, time: null, parts: null };
  return { id, parent, depth, kept, ...content };
}
