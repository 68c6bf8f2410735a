// What earlier readings found in each file, so that one new tag does not mean reading every file again.
import { homedir } from 'node:os';
import { crc32 } from 'node:zlib';
import { groupBy } from '../common/group.js';
import { type CacheKey, recall, remember, type StampedFile } from '../files/cache.js';
import { MB } from '../files/limits.js';
import type { SourceFile } from '../files/types.js';
import type { FileContents } from '../formats/reading/read-file.js';
import type { SourceLog } from '../formats/types.js';
import { hasPrivateText } from './private.js';
import type { ReadOptions } from './types.js';

/** A file with a hit, or a log. This holds for as long as its stamp stays the same. */
export interface KnownFile {
  file: SourceFile;
  /** Null for a log in which the search found nothing. */
  contents: FileContents | null;
  sharedIds?: string[];
  relatives?: { sharedIds: string[]; logs: SourceLog[] };
  /** True while the cache has all of this. */
  isStored?: boolean;
}

/** Both are by path. Most files have no tag, and only their stamp is kept. */
export interface KnownFiles {
  stamps: Map<string, number>;
  known: Map<string, KnownFile>;
}

/** A change discards and rewrites one group of files, and leaves the others as they are. */
const GROUPS = 32;
/** An export never changes and takes seconds to read, so it is a group of its own. */
const EXPORT = { name: /\.(?:zip|gz|zst|json)$/i, minBytes: 4 * MB };
/** Storing more text than this from one log would take more memory than reading it does. */
const MAX_STORED_TEXT = 32 * MB;

export function recallFiles(files: SourceFile[], options: ReadOptions): KnownFiles {
  const all: KnownFiles = { stamps: new Map(), known: new Map() };
  if (!options.cache) return all;
  for (const group of [...Array(GROUPS).keys(), ...files.filter(isExport).map(groupOf)]) {
    const { stamps, known } = recall<KnownFiles>(keyOf(group, options)) ?? {};
    stamps?.forEach((stamp, path) => void all.stamps.set(path, stamp));
    known?.forEach((one, path) => void all.known.set(path, one));
  }
  return all;
}

/** Stores the groups in which a file has changed, or more of one is known. */
export function rememberFiles(
  files: SourceFile[],
  changed: SourceFile[],
  all: KnownFiles['known'],
  options: ReadOptions,
): void {
  if (!options.cache) return;
  const unstored = [...all.values()].filter((one) => !one.isStored && isStorable(one)).map(({ file }) => file);
  const outdated = new Set([...changed, ...unstored].map(groupOf));
  for (const [group, members] of groupBy(files, groupOf)) {
    if (!outdated.has(group)) continue;
    const storable = members.filter((file) => !Number.isNaN(file.stamp) && isStorable(all.get(file.path)));
    const known = storable.flatMap(({ path }) => all.get(path) ?? []);
    for (const one of known) one.isStored = true;
    const value: KnownFiles = {
      stamps: new Map(storable.map(({ path, stamp }) => [path, stamp])),
      known: new Map(known.map((one) => [one.file.path, one])),
    };
    remember(keyOf(group, options), value, quotedAmong(known));
  }
}

/** The files that must be searched and read again. */
export function changedFiles(files: SourceFile[], { stamps, known }: KnownFiles): SourceFile[] {
  const isNew = ({ path, stamp }: SourceFile) => stamps.get(path) !== stamp;
  const hasNewCommits = files.some((file) => file.isHistory && isNew(file));
  return files.filter((file) => {
    const { file: was = file, contents = null } = known.get(file.path) ?? {};
    // A decision record may take its date from its first commit.
    if (hasNewCommits && contents?.logs.some(({ document }) => document?.record)) return true;
    return (
      isNew(file) ||
      hasFailed(contents) ||
      was.isNamed !== file.isNamed ||
      was.isOldCopy !== file.isOldCopy ||
      was.sourceAt !== file.sourceAt ||
      was.hasKeptChat !== file.hasKeptChat ||
      was.content !== file.content
    );
  });
}

/** A file that could not be read is tried again, since the cause may pass without changing its stamp. */
export function hasFailed(contents: FileContents | null): boolean {
  return contents?.findings.some(({ rule }) => rule === 'unreadable-file' || rule === 'file-vanished') ?? false;
}

/** The files whose text has been taken. */
export function quotedAmong(known: KnownFile[]): StampedFile[] {
  return known
    .filter(({ contents, relatives }) => contents || relatives)
    .map(({ file: { path, stamp, isHistory } }) => ({ path, stamp, ...(isHistory && { isHistory }) }));
}

/** What is private is read afresh each time, and so is a note whose withheld words were put back from the store. */
function isStorable(one: KnownFile | undefined): boolean {
  if (!one || isExport(one.file)) return true;
  const logs = [...(one.contents?.logs ?? []), ...(one.contents?.keptChats ?? []), ...(one.relatives?.logs ?? [])];
  const length = logs.flatMap(({ messages }) => messages).reduce((sum, { text }) => sum + text.length, 0);
  return length <= MAX_STORED_TEXT && one.file.content === undefined && !logs.some(hasPrivateText);
}

function isExport({ path, size }: SourceFile): boolean {
  return size >= EXPORT.minBytes && EXPORT.name.test(path);
}

function groupOf(file: SourceFile): string | number {
  return isExport(file) ? file.path : crc32(file.path) % GROUPS;
}

/** An export is stored under its own path alone, so that it is found again whichever sources include it. */
function keyOf(group: string | number, { paths, records }: ReadOptions): CacheKey {
  return { name: ['files', group, typeof group === 'number' && paths, records, homedir()] };
}
