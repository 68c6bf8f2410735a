import type { Archive } from '../../archive/types.js';
import type { Sources } from '../../chats/types.js';

/** Where each published message now is, by the id that a Save Point from a release may have for it. */
export function placesOfMoved(sources: Sources, published: Archive['conversations']): Archive['movedMessages'] {
  const places: Archive['movedMessages'] = new Map();
  for (const { id: conversation, movedMessages } of sources.conversations) {
    if (!movedMessages) continue;
    const depths = new Map(published.get(conversation)?.messages.map(({ id, depth }) => [id, depth]));
    for (const [formerId, branch] of movedMessages) {
      const depth = depths.get(branch);
      if (depth) places.set(formerId, { conversation, branch, depth });
    }
  }
  return places;
}
