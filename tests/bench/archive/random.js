/** A seeded source of chance (mulberry32), so that every machine generates the same archive. */
export function seededRandom(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  const hex = (length) => Array.from({ length }, () => between(0, 15).toString(16)).join('');
  return {
    next,
    between,
    hex,
    pick: (items) => items[between(0, items.length - 1)],
    /** The item of rank n comes up about 1/n as often as the first. */
    zipf: (items) => items[Math.floor((items.length + 1) ** next()) - 1],
    times: (least, most, make) => Array.from({ length: between(least, most) }, (_, index) => make(index)),
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`,
  };
}
