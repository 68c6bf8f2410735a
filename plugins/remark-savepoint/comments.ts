import { findLayout } from './layout.js';
import type { Span } from './types.js';

export const COMMENT_OPENER = /<!--|\{ ?\/\*/g;

/**
 * The HTML and MDX comments in a text, in order, also those in code fences. An unclosed `<!--` that starts a line
 * runs to the end of its fence or of the text. One in inline code opens nothing.
 */
export function findComments(text: string): Span[] {
  return text.search(COMMENT_OPENER) === -1 ? [] : findLayout(text).comments;
}
