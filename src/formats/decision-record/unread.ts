import { dirname } from 'node:path';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { readSideFile } from '../../files/open.js';
import {
  isFiledAsRecord,
  isNumbered,
  isOtherFolder,
  markupOf,
  recordNameOf,
  recordPathOf,
} from '../../files/record-names.js';
import { sourceFinding } from '../../files/rules.js';
import type { SourceFile } from '../../files/types.js';

const RECORD_NAME = /[\\/](?:adr[-_]?\d|0\d{2,3}[-_])[^\\/]*\.mdx?$/i;
const FILES_TRIED = 3;

/** One finding for each folder of decision records. It goes by their names, and opens only a few to make sure. */
export function unreadRecordFolders(files: SourceFile[]): Finding[] {
  const isFiled = (path: string) => isFiledAsRecord(path) && markupOf(path) && isNumbered(recordNameOf(path));
  const looksRight = (path: string) => isFiled(path) || /^#+ decision/im.test(readSideFile(path));
  const paths = files
    .filter(({ path, isOldCopy }) => !isOldCopy && /adr|d[eé]cis|entscheid|[\\/]0|决|決/i.test(path))
    .map(({ path }) => path)
    .filter((path) => RECORD_NAME.test(path) || isFiled(path));
  return [...groupBy(paths, (path) => dirname(recordPathOf(path)))]
    .filter(([folder, inFolder]) => !isOtherFolder(folder) && inFolder.slice(0, FILES_TRIED).some(looksRight))
    .map(([path]) =>
      sourceFinding('decision-records', 'This folder holds decision records, which were not read.', { path }),
    );
}
