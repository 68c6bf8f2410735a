import { groupBy } from '../../common/group.js';
import type { ParsedMessage } from '../internal-types.js';
import type { Masker } from '../masking/masker.js';
import type { Selection } from '../select/select.js';
import type { Excerpt, Part, PublishedConversation, PublishedMessage } from '../types.js';
import type { ChosenConversation } from './choose.js';
import { anchorsOf, hasContent } from './parts.js';
import { around, beginning, ending, everything, keep, type Slice } from './slices.js';
import type { MessageTree } from './tree.js';
import { publishableText } from './withhold.js';

export interface PublishedText {
  conversations: PublishedConversation[];
  excerpts: Map<string, Excerpt>;
}

/** Some of one message's text. */
interface Selected {
  message: ParsedMessage;
  parts: Part[];
  slices: Slice[];
}

/** Cuts out the text around the published savepoints. Nothing else of a conversation goes any further. */
export function publishText(
  chosen: ChosenConversation[],
  selection: Selection,
  masker: Pick<Masker, 'mask'>,
): PublishedText {
  const shown = new Set([...selection.published.values()].map(({ merged }) => merged.shown));
  const result: PublishedText = { conversations: [], excerpts: new Map() };
  for (const { tree, published, withText, withheld, isWhole } of chosen) {
    const { id, kind, format, head, messages: all } = tree.conversation;
    const { title, partsOf } = publishableText(tree, withheld, selection, masker);
    const pieces = isWhole ? all.map((message) => selectedIn(message, partsOf(message), everything)) : [];
    for (const [message, occurrences] of groupBy(withText, (occurrence) => tree.get(occurrence.message))) {
      if (!message) continue;
      const anchors = anchorsOf(partsOf(message));
      for (const occurrence of occurrences) {
        const window = windowOf(tree, message, anchors.get(occurrence.id), partsOf);
        pieces.push(...window);
        if (window.length > 0 && shown.has(occurrence)) {
          result.excerpts.set(occurrence.id, excerptOf(tree, message, window));
        }
      }
    }
    // Every occurrence's message is listed, so that its window can still be found if it is hidden when the log is gone.
    const tagged = published.flatMap((occurrence) => tree.get(occurrence.message) ?? []);
    const messages = messagesOf(tree, pieces, tagged);
    if (messages.some(({ parts }) => parts)) result.conversations.push({ id, kind, format, title, head, messages });
  }
  return result;
}

function windowOf(
  tree: MessageTree,
  message: ParsedMessage,
  anchor: number | undefined,
  partsOf: (message: ParsedMessage) => Part[],
): Selected[] {
  if (anchor === undefined) return [];
  return [
    ...tree.before(message).map((earlier) => selectedIn(earlier, partsOf(earlier), ending)),
    selectedIn(message, partsOf(message), (parts) => around(parts, anchor)),
    ...tree.after(message).map((later) => selectedIn(later, partsOf(later), beginning)),
  ];
}

function selectedIn(message: ParsedMessage, parts: Part[], cut: (parts: Part[]) => Slice[]): Selected {
  return { message, parts, slices: cut(parts) };
}

function excerptOf(tree: MessageTree, message: ParsedMessage, window: Selected[]): Excerpt {
  const messages = window
    .map((piece) => messageOf(piece.message, keep(piece.parts, piece.slices)))
    .filter((message) => message.parts);
  const later = tree.lastOnBranchOf(message).depth - (messages.at(-1) ?? message).depth;
  return { kind: tree.conversation.kind, messages, later };
}

function messagesOf(tree: MessageTree, pieces: Selected[], alsoListed: ParsedMessage[]): PublishedMessage[] {
  const texts = new Map<string, Part[]>();
  for (const [message, overlapping] of groupBy(pieces, (piece) => piece.message)) {
    const parts = keep(
      overlapping[0].parts,
      overlapping.flatMap((piece) => piece.slices),
    );
    if (hasContent(parts)) texts.set(message.id, parts);
  }
  const withText = tree.conversation.messages.filter((message) => texts.has(message.id));
  return tree.outline([...withText, ...alsoListed]).map((message) => messageOf(message, texts.get(message.id) ?? []));
}

function messageOf({ id, parent, depth, kept, role, time }: ParsedMessage, parts: Part[]): PublishedMessage {
  const content = hasContent(parts) ? { role, time, parts } : { role: null, time: null, parts: null };
  return { id, parent, depth, kept, ...content };
}
