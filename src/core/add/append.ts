import { isUtf8 } from 'node:buffer';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { TrailError, UsageError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import { appendBlock, withLock } from '../../common/writing.js';
import { formatTime } from '../../formats/shared/time.js';
import { readTags, type Tag } from '../../tags/read-tags.js';
import { idOf, saysTheSame, tagFor } from './new-tag.js';

export interface Committed {
  /** The note with what was taken out of it. */
  restored(text: string): string;
  /** What may stand in the note for a tag, given the restored note that ends in it. */
  publishable(tag: string, whole: string): Promise<string>;
}

/**
 * Appends a savepoint to a note, which is made if need be, and resolves to its id. It never rewrites the note, so it
 * cannot lose what another program writes there.
 */
export async function appendSavepoint(path: string, given: SavepointRecord, committed?: Committed): Promise<string> {
  if (!/\.(?:md|markdown|txt)$/i.test(path)) {
    throw new UsageError(`${displayPath(path)} is not a note that a tag can be added to.`, 'Name a .md or .txt file.');
  }
  return withLock(path, async () => {
    const text = readNote(path).replaceAll('\r\n', '\n');
    const restored = committed?.restored(text) ?? text;
    const { id, tag } = newTagIn(restored, path, given);
    const written = (await committed?.publishable(tag, appendBlock(restored, tag))) ?? tag;
    // An editor that saves by renaming may replace the note in the same moment.
    do append(path, written);
    while (!readFileSync(path, 'utf8').replaceAll('\r\n', '\n').includes(written));
    return id;
  });
}

function newTagIn(text: string, path: string, given: SavepointRecord): { id: string; tag: string } {
  const before = tagsIn(text, path);
  const taken = new Set(before.map(idOf));
  // Two savepoints with one headline and one second would be one savepoint.
  for (let record = given; ; record = aSecondLater(record)) {
    const tag = tagFor(record);
    const [added, ...others] = tagsIn(appendBlock(text, tag), path).slice(before.length);
    if (!added || others.length > 0 || !saysTheSame(added.record, record)) {
      throw new TrailError(
        `${displayPath(path)} ends inside a tag or an example, so nothing was added.`,
        'Close what is open there, or choose another note with --into.',
      );
    }
    if (!taken.has(idOf(added))) return { id: idOf(added), tag };
  }
}

/** The blank line after it keeps git from seeing a change to this tag and the next addition as one conflict. */
function append(path: string, tag: string): void {
  const text = readNote(path);
  const gap = /(?:^|\n\r?\n)$/.test(text) ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  const added = `${gap}${tag}\n\n`;
  appendFileSync(path, text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added, { flush: true });
}

function tagsIn(note: string, path: string): Tag[] {
  return readTags(note, path).tags;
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
