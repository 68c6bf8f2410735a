// Any run of seven bytes covers a whole aligned group of four. So looking up every group in a small table finds each
// place where a word may be, in any letter case, faster than a regular expression.
import { groupBy } from '../common/group.js';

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

const PLACEMENTS = groupBy(
  NEEDLES.flatMap((needle) => [0, 1, 2, 3].map((at) => ({ letters: new TextEncoder().encode(needle), at }))),
  ({ letters, at }) => inLowerCase(new Int32Array(letters.slice(at, at + 4).buffer)[0] ?? 0),
);
const TABLE = new Uint8Array(2 ** 14);
for (const group of PLACEMENTS.keys()) TABLE[slotOf(group)] = 1;

/** The first offset from `from` on that may lie inside "savepoint" or "accepted", or -1. */
export function nextSuspect(bytes: Buffer, from: number): number {
  const start = from + (-(bytes.byteOffset + from) & 3);
  if (start >= bytes.length) return -1;
  const groups = new Int32Array(bytes.buffer, bytes.byteOffset + start, (bytes.length - start) >> 2);
  for (let index = findGroup(groups, 0, TABLE); index !== -1; index = findGroup(groups, index + 1, TABLE)) {
    if (isInNeedle(bytes, start + 4 * index, groups[index] as number)) return start + 4 * index;
  }
  return -1;
}

/** Every byte of the archive passes through this loop. */
function findGroup(groups: Int32Array, from: number, table: Uint8Array): number {
  for (let index = from; index < groups.length; index++) {
    if (table[slotOf(inLowerCase(groups[index] as number))] === 1) return index;
  }
  return -1;
}

/** Some groups are also in common words, such as "point". A needle's second to fifth letters are rarer. */
function isInNeedle(bytes: Buffer, offset: number, group: number): boolean {
  const fits = (letter: number, at: number) => ((bytes[at] ?? 0) | 0x20) === (letter | 0x20);
  const placements = PLACEMENTS.get(inLowerCase(group)) ?? [];
  return placements.some(({ letters, at }) =>
    letters.subarray(1, 5).every((letter, index) => fits(letter, offset - at + 1 + index)),
  );
}
