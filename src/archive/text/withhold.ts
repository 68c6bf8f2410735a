import type { ParsedMessage, WithheldPlace } from '../internal-types.js';
import type { Masker } from '../masking/masker.js';
import type { Selection } from '../select/select.js';
import type { Part } from '../types.js';
import { around, everything, withhold } from './slices.js';
import type { MessageTree } from './tree.js';

/**
 * A conversation's text as it may be published: masked first, so that no cut can leave half a secret,
 * and then without the windows of its withheld savepoints.
 */
export function publishableText(
  tree: MessageTree,
  hidden: WithheldPlace[],
  selection: Selection,
  masker: Pick<Masker, 'mask'>,
) {
  const { kind, title, collectedTitle, messages } = tree.conversation;
  const isPublished = (id: string) => selection.published.has(id);
  const removing = hidden.filter((occurrence) => selection.removesCollectedText(occurrence.id));
  const inAnyWindow = tree.near(hidden.map(({ message }) => message));
  const inRemovingWindow = tree.near(removing.map(({ message }) => message));

  function prepare(message: ParsedMessage): Part[] {
    const onlyFiltered = inAnyWindow.has(message) && !inRemovingWindow.has(message);
    if (onlyFiltered && message.collectedParts)
      return withhold(masked(message.collectedParts, message), [], isPublished);

    const parts = message.parts ?? [];
    // The whole of a message goes, not just the part nearest the tag.
    if (kind === 'chat' && inAnyWindow.has(message)) return withhold(parts, everything(parts), isPublished);

    const safe = masked(parts, message);
    const isHidden = (part: Part) => kind === 'passage' && 'savepoint' in part && selection.isWithheld(part.savepoint);
    const windows = safe.flatMap((part, index) => (isHidden(part) ? around(safe, index) : []));
    return withhold(safe, windows, isPublished);
  }

  function masked(parts: Part[], { place }: ParsedMessage): Part[] {
    return parts.map((part) => ('text' in part ? { text: masker.mask(part.text, place) } : part));
  }

  const prepared = new Map<ParsedMessage, Part[]>();
  function partsOf(message: ParsedMessage): Part[] {
    const parts = prepared.get(message) ?? prepare(message);
    prepared.set(message, parts);
    return parts;
  }

  // A title sums up the whole conversation, and so may name what was withheld.
  const safeTitle = removing.length > 0 ? null : hidden.length > 0 ? collectedTitle : title;
  return { title: safeTitle && messages[0] ? masker.mask(safeTitle, messages[0].place) : null, partsOf };
}
