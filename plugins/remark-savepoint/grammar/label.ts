import type { SavepointRecord } from '../record.js';

type Labelled = Pick<SavepointRecord, 'headline' | 'headlineIsDerived' | 'context' | 'function' | 'category'>;

/** What stands for the headline of a tag that has no text. */
export function labelOf(record: Pick<Labelled, 'context' | 'function' | 'category'>): string {
  return record.context ?? [record.function, record.category].filter(Boolean).join(' · ');
}

/** True when the tag has no words of its own, and none have been found for it. */
export function isWordless(record: Labelled): boolean {
  return record.headlineIsDerived && record.context === null && !isInferred(record);
}

/** True when the headline was taken from the text beside the tag. */
export function isInferred(record: Labelled): boolean {
  return record.headlineIsDerived && record.headline !== (labelOf(record) || UNTITLED);
}

export const UNTITLED = 'Untitled savepoint';

/** Where a tag's words are, the likelier side first. Early tags say so in a `direction` field. */
export function sidesOf({ extra: { direction = '' } }: Pick<SavepointRecord, 'extra'>): ('before' | 'after')[] {
  if (/both|bidirectional|\|/i.test(direction)) return ['before', 'after'];
  if (/ahead|forward|next/i.test(direction)) return ['after'];
  return /back|behind|previous/i.test(direction) ? ['before'] : ['before', 'after'];
}
