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

/** Parsing is most of the archive's work, and each choice on the review page makes a new archive of the same messages. */
const parsed = new WeakMap<Message, Parsed>();

export function parseMessage(message: Message): Parsed {
  const known = parsed.get(message);
  if (known) return known;
  const [text, name] = [message.text, nameOf(message.origin)];
  const scan = readTags(text, name);
  const outline = scan.tags.length > 0 ? outlineOf(text, name) : undefined;
  const result = { scan, outline, comments: outline?.comments ?? commentsIn(text, name) };
  if (outline) parsed.set(message, result);
  return result;
}
