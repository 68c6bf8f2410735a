import { existsSync } from 'node:fs';
import { errorCode } from '../../common/errors.js';
import { type Database, mayHoldTagIn, withDatabase } from '../../files/database.js';
import { readChunks } from '../../files/open.js';
import type { Input } from '../../files/types.js';
import { onDisk } from '../../files/unpack.js';
import { formats } from '../index.js';
import type { Collector } from './collector.js';
import { holdsTag } from './tag-tally.js';

const UNKNOWN = 'This database holds a tag, but is not one of a known tool, so it was not read.';

/** These may be too large to search as bytes, or may have a tag split between two pages. */
const KNOWN_NAME = /(?:\.vscdb|opencode[\w-]*\.db)$/;

export async function readDatabase(input: Input, collector: Collector): Promise<void> {
  if (input.isAttachment) return;
  await onDisk(input, async (path) => {
    const hasTag = async () =>
      (await holdsTag(readChunks(path))) || (existsSync(`${path}-wal`) && holdsTag(readChunks(`${path}-wal`)));
    // Even a reader can leave a journal beside a database, so no other program's is opened without a reason.
    if (!KNOWN_NAME.test(input.name) && !(await hasTag())) return;
    try {
      const isClaimed = withDatabase(path, (database) => readChats(database, input, collector));
      if (!isClaimed && (await hasTag())) input.report('unknown-format', UNKNOWN);
    } catch (error) {
      if (await hasTag())
        input.report('broken-database', `It could not be read to its end (${errorCode(error) || 'SQLITE_ERROR'}).`);
    }
  });
}

function readChats(database: Database, { withUntagged }: Input, { add, tags }: Collector): boolean {
  const format = formats.filter((one) => 'tables' in one).find(({ tables }) => tables.some(database.has));
  const isWanted = withUntagged ? () => 'TRUE' : mayHoldTagIn;
  if (format) for (const log of format.readDatabase(database, tags.addValue, isWanted)) add(log, format);
  return format !== undefined;
}
