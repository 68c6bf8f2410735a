import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import { scanText } from '../../plugins/remark-savepoint/scan.js';
import { digest } from '../digest.js';
import { mayHoldTag } from './candidates.js';
import { cleanText } from './clean-text.js';
import { parseJson } from './json.js';

interface KeyedTag {
  key: string;
  start: number;
}

/** A text is often met twice in a row: as a string of its record, and then as a message. */
const recent = new Map<string, KeyedTag[]>();
const MAX_RECENT = 16;
const MAX_RECENT_LENGTH = 64 * 1024;

/** By this, the same tag is known again in another place. */
export function tagKey({ timestamp, headline }: SavepointRecord): string {
  return digest(String(timestamp), headline);
}

export function tagsIn(text: string): KeyedTag[] {
  const tags = recent.get(text) ?? scanText(text).tags.map(({ record, start }) => ({ key: tagKey(record), start }));
  if (recent.size === MAX_RECENT) recent.clear();
  if (text.length <= MAX_RECENT_LENGTH) recent.set(text, tags);
  return tags;
}

export function tagKeysIn(text: string): string[] {
  return tagsIn(text).map(({ key }) => key);
}

/** The keys of the tags in every string of a record, visible or not. */
export function tagKeysInRecord(record: unknown): string[] {
  const keys: string[] = [];
  const unvisited = [record];
  while (unvisited.length > 0) {
    const value = unvisited.pop();
    if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) unvisited.push(inner);
    if (typeof value !== 'string' || !/savepoint|timeline/i.test(value)) continue;
    // A tool's arguments are often JSON inside a string.
    const nested = value.startsWith('{"') ? parseJson(value) : undefined;
    const text = nested ? '' : withoutLineNumbers(cleanText(value));
    if (nested) unvisited.push(nested);
    if (mayHoldTag(text)) for (const key of tagKeysIn(text)) keys.push(key);
  }
  return keys;
}

/** A tool that reads a note numbers its lines, and the tag must still be known as the note's. */
function withoutLineNumbers(text: string): string {
  return text.replace(/^ {0,8}\d{1,8}[→\t]/gm, '');
}
