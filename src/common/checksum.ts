import { type BinaryLike, createHash } from 'node:crypto';
import { isTypedArray } from 'node:util/types';

const PIECE = 2 ** 15;

/** Tells whether something has changed. Unlike a `digest`, it is never published or stored as data. */
export function checksumOf(...contents: BinaryLike[]): string {
  return contents.reduce((hash, content) => hash.update(content), createHash('sha1')).digest('base64');
}

/** For plain data, which may hold maps, sets and typed arrays. An object that occurs many times is read once. */
export function checksumOfData(data: unknown, replace = (_key: string, value: unknown) => value): string {
  const seen = new Map<object, number>();
  const json = JSON.stringify(data, (key, value) => {
    if (typeof value !== 'object' || value === null) return replace(key, value);
    if (seen.has(value)) return { sameAs: seen.get(value) };
    seen.set(value, seen.size);
    if (value instanceof Map || value instanceof Set) return [...value];
    return isTypedArray(value) ? checksumOf(value) : value;
  });
  // Encoding a whole archive at once takes a block of memory that the process does not give back.
  const hash = createHash('sha1');
  for (let start = 0; start < json.length; start += PIECE) hash.update(json.slice(start, start + PIECE), 'utf16le');
  return hash.digest('base64');
}
