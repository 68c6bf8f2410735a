import { COMMENT_OPENER } from './layout.js';
import { prepareSource } from './source.js';
import type { Span } from './types.js';

/**
 * The HTML and MDX comments in a text, in order, also those in code fences. An unclosed `<!--` that starts a line
 * runs to the end of its fence or of the text. One in inline code opens nothing.
 */
export function findComments(text: string): Span[] {
  return text.search(COMMENT_OPENER) === -1 ? [] : prepareSource(text).comments;
}
