export const PAGE_SIZE = 50;
/** A summary names this many open drifts, and links to the rest. */
export const MAX_DRIFTS = 25;

/** As much of a long list as one page shows. */
export interface ListPage<Item> {
  items: Item[];
  number: number;
  count: number;
  /** The last step of its URL, such as "2". The first page has none. */
  step: string | undefined;
}

/** An empty list has one page too. */
export function paginate<Item>(items: Item[], size = PAGE_SIZE): ListPage<Item>[] {
  const count = Math.max(1, Math.ceil(items.length / size));
  return Array.from({ length: count }, (_, index) => ({
    items: items.slice(index * size, (index + 1) * size),
    number: index + 1,
    count,
    step: index === 0 ? undefined : String(index + 1),
  }));
}
