import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import { scanText } from '../../plugins/remark-savepoint/scan.js';
import { digest } from '../digest.js';
import { mayHoldTag } from './candidates.js';
import { cleanText } from './clean-text.js';
import { parseJson } from './json.js';

/** A key for each tag in clean text, by which the same tag is known again in another place. */
export function tagKeysIn(text: string): string[] {
  return tagsIn(text).map(({ key }) => key);
}

export function tagsIn(text: string): { key: string; start: number }[] {
  return scanText(text).tags.map(({ record, start }) => ({ key: tagKey(record), start }));
}

export function tagKey({ timestamp, headline }: SavepointRecord): string {
  return digest(String(timestamp), headline);
}

/** The keys of the tags in every string of a record, visible or not. */
export function tagKeysInRecord(record: unknown): string[] {
  const keys: string[] = [];
  const unvisited = [record];
  while (unvisited.length > 0) {
    const value = unvisited.pop();
    if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) unvisited.push(inner);
    if (typeof value !== 'string' || !/point|timeline/i.test(value)) continue;
    // A tool's arguments are often JSON inside a string.
    const nested = value.startsWith('{"') ? parseJson(value) : undefined;
    if (nested) unvisited.push(nested);
    else if (mayHoldTag(cleanText(value))) for (const key of tagKeysIn(cleanText(value))) keys.push(key);
  }
  return keys;
}
