import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { TrailError, UsageError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import { appendBlock, replaceFile, withLock } from '../../common/writing.js';
import { formatTime } from '../../formats/shared/time.js';
import { readTags, type Tag } from '../../tags/read-tags.js';
import { idOf, saysTheSame, tagFor } from './new-tag.js';

/** Appends a savepoint to a note, which is made if need be, and resolves to its id. */
export async function appendSavepoint(path: string, given: SavepointRecord): Promise<string> {
  if (!/\.(?:md|markdown|txt)$/i.test(path)) {
    throw new UsageError(`${displayPath(path)} is not a note that a tag can be added to.`, 'Name a .md or .txt file.');
  }
  return withLock(path, () => {
    const text = readNote(path);
    const before = tagsIn(text, path);
    const taken = new Set(before.map(idOf));
    // Two savepoints with one headline and one second would be one savepoint.
    for (let record = given; ; record = aSecondLater(record)) {
      const note = appendBlock(text, tagFor(record));
      const [added, ...others] = tagsIn(note, path).slice(before.length);
      if (!added || others.length > 0 || !saysTheSame(added.record, record)) {
        throw new TrailError(
          `${displayPath(path)} ends inside a tag or an example, so nothing was added.`,
          'Close what is open there, or choose another note with --into.',
        );
      }
      if (taken.has(idOf(added))) continue;
      replaceFile(path, note);
      return idOf(added);
    }
  });
}

function tagsIn(note: string, path: string): Tag[] {
  return readTags(note.replaceAll('\r\n', '\n'), path).tags;
}

function aSecondLater(record: SavepointRecord): SavepointRecord {
  return { ...record, timestamp: formatTime(Date.parse(record.timestamp ?? '') + 1000) };
}

function readNote(path: string): string {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  if (isUtf8(bytes)) return bytes.toString();
  throw new TrailError(
    `${displayPath(path)} is not UTF-8, so nothing was added.`,
    'Save it as UTF-8, or choose another note with --into.',
  );
}
