// The one rule for writing users' text into Markdown. The result may be pasted into a chat that becomes a source.
import { LESS_THAN } from '../../plugins/remark-savepoint/syntax.js';

/** The grammar reads a tag through escapes, and a chat may undo one more layer of them. */
const TAG_START = new RegExp(`(?:${LESS_THAN}|&(?:amp;)+(?:lt|#\\w+);)(?=/?savepoint)`, 'gi');
/** An underscore inside a word, an ampersand that starts no entity and a lone `>` mean nothing, and read better bare. */
const MARKUP = /[\\`*[\]<|~]|>(?<=<[^<>]*>)|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<= )#(?=#*$)/gu;

/** Users' text as one line of Markdown that renders as itself and holds no tag. It must not start a line. */
export function inlineText(text: string): string {
  const line = text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
  return withoutTags(line).replace(MARKUP, '\\$&');
}

/** Markdown that keeps its formatting, but in which nothing opens a tag. */
export function withoutTags(markdown: string): string {
  return markdown.replace(TAG_START, '‹');
}

/** Text that a chat may log without making a savepoint or a checkpoint of it. */
export function withoutLiveTags(text: string): string {
  const untagged = withoutTags(text);
  return /accepted\s+timeline/i.test(text) ? untagged.replace(/(revision[*_]*) ?:/gi, '$1 —') : untagged;
}

export function code(text: string): string {
  return `\`${text}\``;
}
