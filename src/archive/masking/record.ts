import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { MASK } from './masker.js';

/** Every field is named, so that a new one cannot be published unmasked without the compiler noticing. */
export function maskRecord(record: SavepointRecord, mask: (text: string) => string): SavepointRecord {
  const optional = (text: string | null) => text && mask(text);
  return {
    kind: record.kind,
    headline: mask(record.headline),
    headlineIsDerived: record.headlineIsDerived,
    body: optional(record.body),
    context: optional(record.context),
    timestamp: record.timestamp,
    timestampIsZoneless: record.timestampIsZoneless,
    project: optional(record.project),
    category: optional(record.category),
    function: optional(record.function),
    keywords: record.keywords.map(mask),
    importance: optional(record.importance),
    confidence: optional(record.confidence),
    influence: optional(record.influence),
    protocolVersion: optional(record.protocolVersion),
    name: optional(record.name),
    supersedes: optional(record.supersedes),
    publish: record.publish,
    extra: Object.fromEntries(Object.entries(record.extra).map(([key, value]) => maskPair(key, value, mask))),
    lines: record.lines.map((line) => {
      const [label, value] = maskPair(line.label, line.value, mask);
      return { label, value };
    }),
  };
}

/** The texts that `maskRecord` masks. */
export function textsOfRecord(record: SavepointRecord): string[] {
  return textsGivenBy(maskRecord, record);
}

/** The texts of a thing, by the function that changes them, so that the two cannot differ. */
export function textsGivenBy<Thing>(change: (thing: Thing, to: (text: string) => string) => Thing, thing: Thing) {
  const texts: string[] = [];
  change(thing, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

/** A key such as `api_key` is what marks its value as secret, so the two are masked together. */
function maskPair(key: string, value: string, mask: (text: string) => string): [string, string] {
  const masked = mask(`${key}: ${value}`);
  const split = masked.startsWith(`${key}: `) ? key.length : masked.indexOf(': ');
  return split < 0 ? [masked, MASK] : [masked.slice(0, split), masked.slice(split + 2)];
}
