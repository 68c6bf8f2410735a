import { existsSync } from 'node:fs';
import { errorCode } from '../../common/errors.js';
import { unescapeJson } from '../../common/json.js';
import { type Database, mayHoldTagIn, withDatabase } from '../../files/database.js';
import { readChunks } from '../../files/open.js';
import type { Input } from '../../files/types.js';
import { onDisk } from '../../files/unpack.js';
import { formats } from '../index.js';
import { mayHoldTag } from '../shared/messages.js';
import type { Collector } from './read-file.js';

const UNKNOWN = 'This database holds a tag, but is not one of a known tool, so it was not read.';

/** These may be too large to search as bytes, or may have a tag split between two pages. */
const KNOWN_NAME = /(?:\.vscdb|opencode[\w-]*\.db)$/;

export async function readDatabase(input: Input, collector: Collector): Promise<void> {
  if (input.isAttachment) return;
  await onDisk(input, async (path) => {
    const hasTag = () => [path, `${path}-wal`].some((file) => existsSync(file) && holdsTag(readChunks(file)));
    // Even a reader can leave a journal beside a database, so no other program's is opened without a reason.
    if (!KNOWN_NAME.test(input.name) && !hasTag()) return;
    try {
      const isClaimed = withDatabase(path, (database) => readChats(database, input, collector));
      if (!isClaimed && hasTag()) input.report('unknown-format', UNKNOWN);
    } catch (error) {
      if (hasTag())
        input.report('broken-database', `It could not be read to its end (${errorCode(error) || 'SQLITE_ERROR'}).`);
    }
  });
}

function readChats(database: Database, { withUntagged }: Input, { add, tags }: Collector): boolean {
  const format = formats.filter((one) => 'tables' in one).find(({ tables }) => tables.every(database.has));
  const isWanted = withUntagged ? () => 'TRUE' : mayHoldTagIn;
  if (format) for (const log of format.readDatabase(database, tags.addValue, isWanted)) add(log, format);
  return format !== undefined;
}

function holdsTag(chunks: Iterable<Buffer>): boolean {
  let before = '';
  for (const chunk of chunks) {
    const text = before + chunk.toString('latin1');
    if (mayHoldTag({ text: unescapeJson(text) })) return true;
    before = text.slice(-64);
  }
  return false;
}
