// Text such as `<!--` or `[a blank]` means something to the grammar. A tag that says `encoding:percent` can hold any.
import type { SavepointRecord } from '../record.js';

const TEXT_FIELDS = [
  'body',
  'context',
  'project',
  'category',
  'function',
  'importance',
  'confidence',
  'influence',
  'name',
  'supersedes',
] as const;

export function percentEncoded(record: SavepointRecord): SavepointRecord {
  const encode = (text: string) =>
    text.replace(/[^\p{L}\p{M}\p{N} ]|(?<= ) /gu, (character) =>
      [...new TextEncoder().encode(character)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''),
    );
  const encoded = withTexts(record, encode);
  return { ...encoded, extra: { ...encoded.extra, encoding: 'percent' } };
}

export function percentDecoded(record: SavepointRecord): SavepointRecord {
  const { encoding, ...extra } = record.extra;
  if (encoding !== 'percent') return record;
  try {
    return withTexts({ ...record, extra }, decodeURIComponent);
  } catch {
    return record;
  }
}

function withTexts(record: SavepointRecord, change: (text: string) => string): SavepointRecord {
  const changed = {
    ...record,
    headline: change(record.headline),
    keywords: record.keywords.map(change),
    extra: Object.fromEntries(Object.entries(record.extra).map(([key, value]) => [key, change(value)])),
  };
  for (const field of TEXT_FIELDS) changed[field] &&= change(changed[field]);
  return changed;
}
