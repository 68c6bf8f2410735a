import { commentsIn, type Outline, outlineOf } from '../../plugins/remark-savepoint/outline.js';
import { readTags, type TextTags } from './read-tags.js';

/** All that the archive needs to know of a message's or a note's markup. */
export interface ParsedText extends TextTags, Pick<Outline, 'comments'> {
  text: string;
  path: string;
  /** Only for a text that has a tag. */
  outline: Outline | undefined;
}

/** @param earlier It is given back if it is of this very text. */
export function parseText(text: string, path: string, earlier?: ParsedText): ParsedText {
  if (earlier?.text === text && earlier.path === path) return earlier;
  const { tags, skipped } = readTags(text, path);
  const outline = tags.length > 0 ? outlineOf(text, path) : undefined;
  return { text, path, tags, skipped, outline, comments: outline?.comments ?? commentsIn(text, path) };
}
