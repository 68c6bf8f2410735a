import { dirname } from 'node:path';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { readSideFile } from '../../files/open.js';
import { sourceFinding } from '../../files/rules.js';
import type { SourceFile } from '../../files/types.js';

const RECORD_NAME = /[\\/](?:(?:adrs?|decisions)[\\/]\d|adr[-_]?\d|0\d{2,3}[-_])[^\\/]*\.mdx?$/i;
const FILES_TRIED = 3;

/** One finding for each folder of decision records. It goes by their names, and opens only a few to make sure. */
export function unreadRecordFolders(files: SourceFile[]): Finding[] {
  const paths = files.filter(({ path, isOldCopy }) => !isOldCopy && RECORD_NAME.test(path)).map(({ path }) => path);
  return [...groupBy(paths, dirname)]
    .filter(([, inFolder]) => inFolder.slice(0, FILES_TRIED).some((path) => /^#+ decision/im.test(readSideFile(path))))
    .map(([path]) =>
      sourceFinding('decision-records', 'This folder holds decision records, which were not read.', { path }),
    );
}
