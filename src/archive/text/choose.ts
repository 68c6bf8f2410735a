import { groupBy } from '../../common/group.js';
import type { Occurrence, ParsedConversation, WithheldPlace } from '../internal-types.js';
import type { Selection } from '../select/select.js';
import { MessageTree } from './tree.js';

/** A conversation that some text is published from. */
export interface ChosenConversation {
  tree: MessageTree;
  published: Occurrence[];
  /** The published occurrences that are given an excerpt. */
  withText: Occurrence[];
  withheld: WithheldPlace[];
  isWhole: boolean;
}

export function chooseConversations(
  conversations: ParsedConversation[],
  selection: Selection,
  alsoWithheld: WithheldPlace[],
): ChosenConversation[] {
  const choices = [...selection.published.values()];
  const levels = new Map(choices.flatMap((choice) => [...choice.levels]));
  const publishedIn = byConversation(choices.flatMap(({ merged }) => merged.occurrences));
  const withheldIn = byConversation([...selection.withheld.flatMap((merged) => merged.occurrences), ...alsoWithheld]);

  return conversations.flatMap((conversation) => {
    const published: Occurrence[] = publishedIn.get(conversation.id) ?? [];
    const withText = published.filter((occurrence) => levels.has(occurrence));
    if (withText.length === 0) return [];
    const isWhole = conversation.kind === 'chat' && withText.some((occurrence) => levels.get(occurrence) === 'full');
    const withheld = withheldIn.get(conversation.id) ?? [];
    return [{ tree: new MessageTree(conversation), published, withText, withheld, isWhole }];
  });
}

/** Every text that the published ones could be cut from. */
export function textsOf({ tree, withText, isWhole }: ChosenConversation): string[] {
  const { title, collectedTitle, messages } = tree.conversation;
  const inReach = isWhole ? messages : [...tree.near(withText.map(({ message }) => message))];
  const parts = inReach.flatMap((message) => [...(message.parts ?? []), ...(message.collectedParts ?? [])]);
  return [title ?? '', collectedTitle ?? '', ...parts.flatMap((part) => ('text' in part ? part.text : []))];
}

function byConversation<Placed extends WithheldPlace>(occurrences: Placed[]) {
  return groupBy(occurrences, (occurrence) => occurrence.conversation);
}
