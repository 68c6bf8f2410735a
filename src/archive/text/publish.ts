import { groupBy } from '../../common/group.js';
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

/** Some of one message's text. */
interface Selected {
  turn: Turn;
  parts: Part[];
  slices: Slice[];
}

/** Chooses the text around the published savepoints. Nothing else of a conversation goes any further. */
export function publishText(transcripts: Transcript[], selection: Selection, masker: Masker): PublishedText {
  const byConversation = (sighting: Sighting) => sighting.conversation;
  const published = [...selection.published.values()];
  const levels = new Map(published.flatMap((choice) => [...choice.levels]));
  const shown = new Set(published.map(({ entry }) => entry.shown));
  const told = groupBy(
    published.flatMap(({ entry }) => entry.sightings),
    byConversation,
  );
  const hidden = groupBy(
    selection.withheld.flatMap((entry) => entry.sightings),
    byConversation,
  );

  const result: PublishedText = { conversations: [], excerpts: new Map() };
  for (const transcript of transcripts) {
    const { id, kind, format, head, turns } = transcript;
    const tellings: Sighting[] = told.get(id) ?? [];
    const withText = tellings.filter((sighting) => levels.has(sighting));
    if (withText.length === 0) continue;

    const tree = new Tree(transcript);
    const { title, partsOf } = publishableText(tree, hidden.get(id) ?? [], selection, masker);
    const isWhole = kind === 'chat' && withText.some((sighting) => levels.get(sighting) === 'full');
    const pieces = isWhole ? turns.map((turn) => selectedIn(turn, partsOf(turn), everything)) : [];
    for (const [turn, sightings] of groupBy(withText, (sighting) => tree.get(sighting.message))) {
      if (!turn) continue;
      const anchors = anchorsOf(partsOf(turn));
      for (const sighting of sightings) {
        const window = windowOf(tree, turn, anchors.get(sighting.id), partsOf);
        pieces.push(...window);
        if (window.length > 0 && shown.has(sighting)) result.excerpts.set(sighting.id, excerptOf(tree, turn, window));
      }
    }
    // Every telling's message is listed, so that its window can still be found if it is hidden when the log is gone.
    const messages = messagesOf(
      tree,
      pieces,
      tellings.flatMap((sighting) => tree.get(sighting.message) ?? []),
    );
    if (messages.some(({ parts }) => parts)) result.conversations.push({ id, kind, format, title, head, messages });
  }
  return result;
}

function windowOf(tree: Tree, turn: Turn, anchor: number | undefined, partsOf: (turn: Turn) => Part[]): Selected[] {
  if (anchor === undefined) return [];
  return [
    ...tree.before(turn).map((earlier) => selectedIn(earlier, partsOf(earlier), ending)),
    selectedIn(turn, partsOf(turn), (parts) => around(parts, anchor)),
    ...tree.after(turn).map((later) => selectedIn(later, partsOf(later), beginning)),
  ];
}

function selectedIn(turn: Turn, parts: Part[], cut: (parts: Part[]) => Slice[]): Selected {
  return { turn, parts, slices: cut(parts) };
}

function excerptOf(tree: Tree, turn: Turn, window: Selected[]): Excerpt {
  const messages = window
    .map((piece) => messageOf(piece.turn, keep(piece.parts, piece.slices)))
    .filter((message) => message.parts);
  const later = tree.lastOnBranchOf(turn).depth - (messages.at(-1) ?? turn).depth;
  return { kind: tree.transcript.kind, messages, later };
}

function messagesOf(tree: Tree, pieces: Selected[], alsoListed: Turn[]): PublishedMessage[] {
  const texts = new Map<string, Part[]>();
  for (const [turn, overlapping] of groupBy(pieces, (piece) => piece.turn)) {
    const parts = keep(
      overlapping[0].parts,
      overlapping.flatMap((piece) => piece.slices),
    );
    if (hasContent(parts)) texts.set(turn.id, parts);
  }
  const withText = tree.transcript.turns.filter((turn) => texts.has(turn.id));
  return tree.outline([...withText, ...alsoListed]).map((turn) => messageOf(turn, texts.get(turn.id) ?? []));
}

function messageOf({ id, parent, depth, kept, role, time }: Turn, parts: Part[]): PublishedMessage {
  const content = hasContent(parts) ? { role, time, parts } : { role: null, time: null, parts: null };
  return { id, parent, depth, kept, ...content };
}
