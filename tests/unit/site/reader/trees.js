import fc from 'fast-check';
import { MessageTree } from '../../../../src/archive/text/tree.js';
import { buildTree, treeOutlineOf } from '../../../../src/site/reader/tree.js';

/**
 * Publishes a chat as the archive does.
 * @param parents Each message's parent by id, parents first.
 * @param ends Where the kept branches end. The last is the conversation's own.
 * @param withText The messages whose text is published.
 */
export function publish(parents, ends, withText = Object.keys(parents)) {
  const kept = new Set(ends.flatMap((end) => lineOf(parents, end)));
  const turns = Object.entries(parents).map(([id, parent]) => {
    return { id, parent, depth: lineOf(parents, id).length, kept: kept.has(id) };
  });
  const head = ends.at(-1);
  const messages = new MessageTree({ messages: turns, head })
    .outline(turns.filter(({ id }) => withText.includes(id)))
    .map((turn) => ({ ...turn, parts: withText.includes(turn.id) ? [{ text: turn.id }] : null }));
  const conversation = { head, messages };
  return { conversation, tree: buildTree(treeOutlineOf(conversation)), parents, ends, withText };
}

/** A message's true line from its root, whatever is published. */
export function lineOf(parents, id) {
  return id === null ? [] : [...lineOf(parents, parents[id]), id];
}

/** `a b c, b d` is a chat in which `d` is a sibling of `c`. */
export function chat(lines) {
  const parents = {};
  for (const ids of lines.split(', ').map((line) => line.split(' '))) {
    for (const [index, id] of ids.entries()) parents[id] ??= ids[index - 1] ?? null;
  }
  return parents;
}

// Mostly a reply to the message before, sometimes a fork further up or a new root.
const message = fc.record({ back: fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 8 })), hasText: fc.boolean() });

export const published = fc
  .tuple(
    fc.array(message, { minLength: 1, maxLength: 30, size: 'max' }),
    fc.array(fc.nat(), { minLength: 1, maxLength: 2 }),
    fc.nat(),
  )
  .map(([messages, endPicks, textPick]) => {
    const ids = messages.map((_, index) => `m${index}`);
    const parents = Object.fromEntries(messages.map(({ back }, index) => [ids[index], ids[index - back] ?? null]));
    const leaves = ids.filter((id) => !Object.values(parents).includes(id));
    const withText = ids.filter((_, index) => messages[index].hasText || index === textPick % ids.length);
    const ends = endPicks.map((number) => pick(leaves, number));
    return publish(parents, ends, withText);
  });

export function pick(items, number) {
  return items[number % items.length];
}

export function holds(...property) {
  fc.assert(fc.property(...property), { seed: 7, numRuns: 300 });
}
