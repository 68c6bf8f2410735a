// Any run of seven bytes covers a whole aligned group of four. So looking up every group in a small table finds each
// place where a word may be, in any letter case, faster than a regular expression.

const HEX = [...'0123456789abcdef'];

const NEEDLES = [
  'avepoin',
  'ccepted',
  // In JSON, a terminal escape can split a word, and any of its letters can be an escape.
  '\\u001b[',
  ...[...'4567'].flatMap((high) => HEX.map((low) => `a\\u00${high}${low}`)),
  ...[...'svepoicdt0123456789'].map((before) => `${before}\\u0061`),
];

// As constants, and not function declarations, these are inlined with no check on each call.
const inLowerCase = (group: number) => group | 0x20202020;
const slotOf = (group: number) => Math.imul(group, 0x2c1b3c6d) >>> 18;

const GROUPS = new Set(NEEDLES.flatMap((needle) => [0, 1, 2, 3].map((at) => groupOf(needle.slice(at, at + 4)))));
const TABLE = new Uint8Array(2 ** 14);
for (const group of GROUPS) TABLE[slotOf(group)] = 1;

/** The first offset from `from` on that may lie inside "savepoint" or "accepted", or -1. */
export function nextSuspect({ buffer, byteOffset, length }: Buffer, from: number): number {
  const start = from + (-(byteOffset + from) & 3);
  if (start >= length) return -1;
  const index = findGroup(new Int32Array(buffer, byteOffset + start, (length - start) >> 2), TABLE);
  return index === -1 ? -1 : start + 4 * index;
}

/** Every byte of the archive passes through this loop. */
function findGroup(groups: Int32Array, table: Uint8Array): number {
  for (let index = 0; index < groups.length; index++) {
    const group = inLowerCase(groups[index] as number);
    if (table[slotOf(group)] === 1 && GROUPS.has(group)) return index;
  }
  return -1;
}

function groupOf(letters: string): number {
  return inLowerCase(new Int32Array(new TextEncoder().encode(letters).buffer)[0] ?? 0);
}
