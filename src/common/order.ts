/** Orders by code unit, so that the machine's locale changes nothing. Null comes last. */
export function compareText(a: string | null, b: string | null): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? 1 : -1;
  return a < b ? -1 : 1;
}

/** Compares two timestamps. A date alone is not later than any time on that day. */
export function isLater(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a.slice(0, b.length) > b.slice(0, a.length);
}

/** A sorted copy. Each item's text is worked out once, since it may be long. */
export function byText<Item>(items: Item[], textOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, text: textOf(item) }))
    .sort((a, b) => compareText(a.text, b.text))
    .map(({ item }) => item);
}

/** Reverses a list that is oldest first. The undated stay last: nothing says that they are the newest. */
export function newestFirst<Item extends { timestamp: string | null }>(items: Item[]): Item[] {
  return items.toReversed().sort((a, b) => Number(!a.timestamp) - Number(!b.timestamp));
}
