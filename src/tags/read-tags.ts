import { type ParsedText, parseText } from './parse-text.js';

export type Tag = ParsedText['tags'][number];

/** The savepoints in a text, and what only looks like one, for a caller that needs nothing else of it. */
export function readTags(text: string, path?: string): Pick<ParsedText, 'tags' | 'skipped'> {
  const { tags, skipped } = parseText(text, path);
  return { tags, skipped };
}
