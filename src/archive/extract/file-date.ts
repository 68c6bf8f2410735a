import { basename } from 'node:path';
import { readTimestamp } from '../../../plugins/remark-savepoint/syntax.js';

// The compact form must stand apart from letters too, or it would be found inside the hex of a session id.
const DATE =
  /(?<!\d)((?:19|20)\d\d)[-_.](\d\d)[-_.](\d\d)(?!\d)|(?<![\da-f])(20\d\d)(\d\d)(\d\d)(?![\da-f]|-[\da-f]{4}-)/i;

export function dateInFileName(path: string): string | null {
  const digits = DATE.exec(basename(path))?.slice(1).filter(Boolean);
  return digits ? (readTimestamp(digits.join('-'))?.timestamp ?? null) : null;
}
