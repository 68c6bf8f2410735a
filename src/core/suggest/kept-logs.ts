// The logs that suggestions were kept from have no tag, and are read all the same, in case a chat becomes private.
import { join } from 'node:path';
import { readCollected } from '../../archive/collected/read.js';
import { fileKey } from '../../archive/extract/paths.js';
import { KEPT_FILE } from '../../archive/suggested.js';
import type { Conversation, Origin } from '../../chats/types.js';
import { attempt } from '../../common/errors.js';
import { extensionOf } from '../../files/kinds.js';
import type { SourceFile } from '../../files/types.js';
import { remember } from '../../store/state.js';

/** An export or a database takes long to read whole, and nobody writes a mark into one. */
export function rememberLogs(root: string, origins: Pick<Origin, 'path' | 'linesRunOn'>[]): void {
  const logs = origins.filter(({ path, linesRunOn }) => linesRunOn || extensionOf(path) === 'jsonl');
  // A store that cannot be written must not stop a command that only reads.
  attempt(() =>
    remember(
      root,
      logs.map(({ path }) => ({ type: 'kept-from', path })),
    ),
  );
}

/** Finds the logs again after a renaming, or on a machine that did not keep them. */
export function rememberLogsOfChats(root: string, chats: Conversation[]): void {
  const kept = new Set(keptCopiesIn(root).map(({ conversation }) => conversation));
  rememberLogs(
    root,
    chats.flatMap(({ id, messages }) => (kept.has(id) && messages[0]?.origin) || []),
  );
}

/** The same without opening a file. Only a chat that was saved as text is known by its file's name. */
export function rememberLogsByName(root: string, files: SourceFile[]): void {
  const keys = new Set(keptCopiesIn(root).map(({ key }) => key));
  const named = keys.size > 0 ? files.filter(({ path }) => keys.has(fileKey(path))) : [];
  rememberLogs(
    root,
    named.map(({ path }) => ({ path, linesRunOn: true })),
  );
}

/** None for a damaged file, which the reading itself will report. */
function keptCopiesIn(root: string) {
  const { savepoints = [] } = attempt(() => readCollected(join(root, KEPT_FILE))) ?? {};
  return savepoints.flatMap(({ savepoint }) => savepoint.tellings);
}
