export const PAGE_SIZE = 50;

export interface Page<Item> {
  items: Item[];
  number: number;
  count: number;
}

/** The page that a URL's last step names: nothing for the first, and 2 upward for the rest. */
export function pageOf<Item>(items: Item[], step: string | undefined): Page<Item> | undefined {
  const steps = pageSteps(items);
  const index = steps.indexOf(step || undefined);
  if (index < 0) return undefined;
  return { items: items.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE), number: index + 1, count: steps.length };
}

export function pageSteps(items: unknown[]): (string | undefined)[] {
  const length = Math.max(1, Math.ceil(items.length / PAGE_SIZE));
  return Array.from({ length }, (_, index) => (index === 0 ? undefined : String(index + 1)));
}
