import { expect } from 'vitest';
import { readTags } from '../../../src/tags/read-tags.js';

export const FIELDS = [
  'protocol_version:3.2',
  'category:design',
  'function:declaration',
  'timestamp:2025-04-02T09:00:00Z',
];
export const HEADLINE = 'Use one grid.';

/** A version 3 tag with the required fields, followed by the given lines. */
export function tagWith(...lines) {
  return ['<Savepoint', ...[...FIELDS, ...lines].map((line) => line && `  ${line}`), '/>'].join('\n');
}

export const TAG = tagWith(`# ${HEADLINE}`);
export const ONE_LINE = `<Savepoint ${FIELDS.join(' ')} # ${HEADLINE} />`;
export const CHECKPOINT = 'Revision: harbour-03\nAccepted timeline: the ferry left at 6:15.\nLocation: the north pier.';

export function prefixed(prefix, text) {
  return text.replace(/^/gm, prefix);
}

export function fenced(text, info = '') {
  return `\`\`\`${info}\n${text}\n\`\`\``;
}

export function onlyTag(text, path) {
  const { tags } = readTags(text, path);
  expect(tags).toHaveLength(1);
  return tags[0];
}

export function recordOf(text, path) {
  return onlyTag(text, path).record;
}

export function headlinesOf(text) {
  return readTags(text).tags.map((tag) => tag.record.headline);
}

export function rulesOf(text) {
  const { tags, skipped } = readTags(text);
  return [...tags.flatMap((tag) => tag.problems), ...skipped].map((problem) => problem.rule);
}
