import { scanText } from '../../plugins/remark-savepoint/scan.js';
import { SAVEPOINTS_FOLDER } from '../../plugins/remark-savepoint/syntax.js';

/** The savepoints in a text, and what only looks like one. */
export function readTags(text: string, path = '') {
  return scanText(text, { inSavepointsFolder: SAVEPOINTS_FOLDER.test(path) });
}
