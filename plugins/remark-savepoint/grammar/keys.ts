import { isTypoOf } from '../text/typos.js';

/** Keys whose values are sentences, in which a colon or a `#` is only punctuation. */
const PROSE_KEYS = new Set(['context', 'summary', 'influence', 'supersedes']);

const PROTOCOL_KEYS = new Set([
  ...PROSE_KEYS,
  ...['protocol_version', 'category', 'function', 'timestamp', 'project', 'keywords', 'importance', 'confidence'],
  ...['type', 'tags', 'date', 'id', 'publish'],
]);

/** The pattern of a field's key, for use with the `i` and `u` flags. */
export const KEY = String.raw`protocol version|[\p{L}_][\p{L}\p{M}\p{N}_-]{0,63}`;

export interface TagField {
  key: string;
  value: string;
}

export function canonicalKey(written: string): string {
  return written.toLowerCase().replace(/^protocol[ -]?version$/, 'protocol_version');
}

export function isProtocolKey(key: string): boolean {
  return PROTOCOL_KEYS.has(key);
}

/** The protocol's key that another seems to be a typo of. Short keys and "content" are too close to ordinary words. */
export function keyMeantBy(key: string): string | undefined {
  if (isProtocolKey(key) || key === 'content') return undefined;
  return [...PROTOCOL_KEYS].find((known) => known.length > 4 && isTypoOf(known, key));
}

export function isProseKey(key: string): boolean {
  return PROSE_KEYS.has(key);
}

export function isListKey(key: string): boolean {
  return key === 'keywords' || key === 'tags';
}

/** Any element may have an `id`, so that alone does not make one a savepoint. */
export function hasProtocolField(fields: TagField[]): boolean {
  return fields.some(({ key }) => key !== 'id' && isProtocolKey(key));
}
