interface Linked {
  id: string;
  parent: string | null;
}

/**
 * Works out a value for each message from its parent's, given parents before their children. Most messages follow
 * their parent at once, so only the others' parents are indexed: an index of a long log takes tens of megabytes.
 * @param wanted The ids whose values the result must hold.
 */
export function alongBranches<Item extends Linked, Value>(
  messages: Item[],
  make: (message: Item, ofParent: Value | undefined) => Value | undefined,
  wanted: string[] = [],
): Map<string | null, Value | undefined> {
  const followsParent = ({ parent }: Item, index: number) => parent === messages[index - 1]?.id;
  const distant = messages.filter((message, index) => !followsParent(message, index)).map(({ parent }) => parent);
  const values = new Map<string | null, Value | undefined>([...distant, ...wanted].map((id) => [id, undefined]));
  let last: Value | undefined;
  for (const [index, message] of messages.entries()) {
    last = make(message, followsParent(message, index) ? last : values.get(message.parent));
    if (values.has(message.id)) values.set(message.id, last);
  }
  return values;
}
