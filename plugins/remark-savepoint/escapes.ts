import { findComments } from './comments.js';
import { replaceSpans } from './spans.js';

const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z]{2,6}));/gi;
const NAMED = new Map(
  Object.entries({
    ...{ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'", nbsp: ' ', hellip: '…' },
    ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', ndash: '–', mdash: '—' },
  }),
);

/** Undoes the escaping that a tag's first character shows it to have been through. */
export function unescapeLike(firstCharacter: string, text: string): string {
  if (firstCharacter === '<') return text;
  const plain = firstCharacter === '&' ? decodeEntities(text) : text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
  return replaceSpans(plain, findComments(plain), () => '');
}

function decodeEntities(text: string): string {
  const decoded = text.replace(ENTITY, (entity, decimal?: string, hex?: string, name?: string) => {
    if (name) return NAMED.get(name.toLowerCase()) ?? entity;
    const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
  return decoded.replaceAll('\u00A0', ' ').normalize('NFC');
}
