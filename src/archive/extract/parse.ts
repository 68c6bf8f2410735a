import { commentsIn, type Outline, outlineOf } from '../../../plugins/remark-savepoint/outline.js';
import type { Message } from '../../chats/types.js';
import { readTags, type TextTags } from '../../tags/read-tags.js';
import { nameOf } from './paths.js';

interface Parsed {
  scan: TextTags;
  /** Only for a message that has a tag. */
  outline: Outline | undefined;
  comments: Outline['comments'];
}

/**
 * Parsing is most of the archive's work, and `serve` makes a new archive after every change. Each reading makes new
 * messages too, but their line marks live as long as their file is unchanged, so those are the key.
 */
const parsed = new WeakMap<Message['origin']['marks'], { text: string; name: string; result: Parsed }>();

export function parseMessage({ text, origin }: Message): Parsed {
  const name = nameOf(origin);
  const known = parsed.get(origin.marks);
  if (known?.text === text && known.name === name) return known.result;
  const scan = readTags(text, name);
  const outline = scan.tags.length > 0 ? outlineOf(text, name) : undefined;
  const result = { scan, outline, comments: outline?.comments ?? commentsIn(text, name) };
  if (outline) parsed.set(origin.marks, { text, name, result });
  return result;
}
