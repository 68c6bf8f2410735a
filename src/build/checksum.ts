import { createHash } from 'node:crypto';

const PIECE = 2 ** 15;

export function checksumOf(content: string | Uint8Array): string {
  return createHash('sha1').update(content).digest('base64');
}

/** For plain data, which may hold maps, sets and typed arrays. An object that occurs many times is read once. */
export function checksumOfData(data: unknown, replace = (_key: string, value: unknown) => value): string {
  const seen = new Map<object, number>();
  const json = JSON.stringify(data, (key, value) => {
    if (typeof value !== 'object' || value === null) return replace(key, value);
    if (seen.has(value)) return { sameAs: seen.get(value) };
    seen.set(value, seen.size);
    if (value instanceof Map || value instanceof Set) return [...value];
    return ArrayBuffer.isView(value)
      ? checksumOf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
      : value;
  });
  // Encoding a whole archive at once takes a block of memory that the process does not give back.
  const hash = createHash('sha1');
  for (let start = 0; start < json.length; start += PIECE) hash.update(json.slice(start, start + PIECE), 'utf16le');
  return hash.digest('base64');
}
