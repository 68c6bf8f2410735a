// Quick tests that spare the grammar most texts. They may say yes wrongly, but never no.
import { savepointsOwner } from './project.js';

const OPENER = /savepoint(?<=(?:<|&lt;|&#0*60;|&#x0*3c;)savepoint)|accepted\s+timeline/i;
const FRONT_MATTER = /^(?:\xef\xbb\xbf)?---/;

/** Whether clean text may hold a tag, a near miss or a checkpoint. */
export function mayHoldTag(text: string): boolean {
  return OPENER.test(text);
}

/** Whether a note may open with a version 1.0 savepoint, which never uses the word. `head` is its first bytes. */
export function mayOpenWithSavepoint(head: string, path: string): boolean {
  const opening = FRONT_MATTER.exec(head);
  if (!opening) return false;
  const end = head.indexOf('\n---', opening[0].length);
  if (end === -1) return true;
  const frontMatter = head.slice(0, end);
  return /category/i.test(frontMatter) && (/timestamp/i.test(frontMatter) || savepointsOwner(path) !== null);
}
