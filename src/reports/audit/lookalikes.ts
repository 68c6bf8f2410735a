import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../common/group.js';
import { compareText } from '../../common/order.js';

/** How many of its neighbours a text is compared with, in each order. */
const WINDOW = 3;
const MAX_LENGTH = 300;

/** Texts that differ a little sit close together in at least one of these orders. */
const SORT_KEYS: ((text: string) => string)[] = [
  (text) => text,
  (text) => [...text].reverse().join(''),
  (text) => text.split(' ').sort().join(' '),
];

/**
 * Maps an item to an earlier one whose text is within a few edits of its own. Only neighbours in sorted order are
 * compared, so the cost is that of sorting. "Part 3" and "Part 4" are never alike: their numbers differ.
 */
export function lookalikes<Item>(
  items: Item[],
  textOf: (item: Item) => string,
  editsAllowed: (a: string, b: string) => number,
): Map<Item, Item> {
  const texts = items.map((item, index) => ({ item, index, text: textOf(item).slice(0, MAX_LENGTH) }));
  const found = new Map<Item, Item>();
  for (const group of groupBy(texts, ({ text }) => text.match(/\d+/g)?.join(' ')).values()) {
    for (const [a, b] of neighbours(group)) {
      const [earlier, later] = a.index < b.index ? [a, b] : [b, a];
      if (found.has(later.item)) continue;
      const allowed = editsAllowed(a.text, b.text);
      if (Math.abs(a.text.length - b.text.length) > allowed || distance(a.text, b.text) > allowed) continue;
      found.set(later.item, earlier.item);
    }
  }
  return found;
}

function* neighbours<Text extends { text: string }>(texts: Text[]): Generator<[Text, Text]> {
  for (const keyOf of SORT_KEYS) {
    const sorted = texts.map((value) => ({ value, key: keyOf(value.text) })).sort((a, b) => compareText(a.key, b.key));
    for (const [index, { value }] of sorted.entries()) {
      for (const next of sorted.slice(index + 1, index + 1 + WINDOW)) yield [value, next.value];
    }
  }
}
