/** Works each answer out once. A promise that fails is forgotten, so that the next try starts afresh. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
      if (value instanceof Promise) value.catch(() => known.delete(key));
    }
    return value;
  };
}
