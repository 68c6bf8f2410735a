// Suggestions are settled faster than they can be saved, so each leaves the page at once and is saved in the background.
export type Settling = { action: string; ids: string[] };

const waiting: Settling[] = [];
/** Ids that were kept or dismissed, but that a "Keep all" button or an inbox still being fetched may list. */
const settled = new Set<string>();

addEventListener('beforeunload', (event) => {
  if (isSettling()) event.preventDefault();
});

export function isSettling(): boolean {
  return waiting.length > 0;
}

export function settle({ action, ids: named }: Settling): void {
  const ids = named.filter((id) => !settled.has(id));
  for (const id of ids) settled.add(id);
  // The first one is on its way already.
  const unsent = waiting.slice(1).find((change) => change.action === action);
  if (unsent) unsent.ids.push(...ids);
  else if (ids.length > 0) waiting.push({ action, ids });
  removeSettled();
}

/** Sends what is waiting, in order. After a failure, the rest come back with the next inbox. */
export async function saveSettled(post: (change: Settling) => Promise<string>): Promise<string | undefined> {
  let message: string | undefined;
  try {
    for (; waiting[0]; waiting.shift()) message = await post(waiting[0]);
  } catch (error) {
    waiting.length = 0;
    throw error;
  }
  return message;
}

/** Call after replacing the inbox. Only changes that are not yet saved still need hiding. */
export function forgetSaved(): void {
  settled.clear();
  for (const id of waiting.flatMap(({ ids }) => ids)) settled.add(id);
  removeSettled();
}

function removeSettled(): void {
  const all = [...document.querySelectorAll<HTMLElement>('.item')];
  const isSettled = ({ id }: HTMLElement) => settled.has(id.replace(/^suggested-/, ''));
  const gone = all.filter(isSettled);
  const focused = document.activeElement;
  const from = gone.find((item) => item.contains(focused)) ?? (focused?.closest('.group-head') && gone[0]);
  for (const item of gone) item.remove();
  if (!from) return;
  const next =
    all.slice(all.indexOf(from)).find((item) => item.isConnected) ?? all.findLast((item) => item.isConnected);
  (next ?? document.querySelector<HTMLElement>('#inbox h1'))?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}
