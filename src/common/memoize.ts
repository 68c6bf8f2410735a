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

/** Does the work when it is first asked for, and keeps the answer as `memoize` does. */
export function once<Value>(make: () => Value): () => Value {
  return memoize<void, Value>(make);
}

/** Keeps each answer for as long as its object lives. Any further arguments must be the same for one object. */
export function memoizeWeakly<Key extends object, Rest extends unknown[], Value extends object>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    const value = known.get(key) ?? compute(key, ...rest);
    known.set(key, value);
    return value;
  };
}
