// A trail's state is in two files of one format: all of it in the store, and what other machines need in the trail.
import { join, relative, resolve } from 'node:path';
import { TrailError } from '../common/errors.js';
import { fieldsOf } from '../common/json.js';
import { displayPath, isInside } from '../common/paths.js';
import { contentOf, replaceFile } from '../common/writing.js';
import { type Entry, entrySchema, latestOf, latestOfParsed } from './entries.js';
import { parseStored, STORE_VERSION } from './format.js';
import { createStore, storedPaths } from './location.js';

export const STATE_FILE = '.savepoints/state.jsonl';

const IN_STORE = 'state.jsonl';
const HEADER = { format: 'savepoint-trail/state', version: STORE_VERSION };
/** Both sides of a conflict that git has left are true, so only its marks are passed over. */
const NO_ENTRY = /^(?:\s*$|[<|=>]{7})/;

const lastParsed = new Map<string, { text: string; entries: Entry[] }>();

export function readState(root: string): Entry[] {
  return latestOfParsed([...readSharedState(root), ...readOwnState(root)]).map((entry) =>
    withPath(entry, (path) => resolve(root, path)),
  );
}

function readSharedState(root: string): Entry[] {
  return entriesIn(join(root, STATE_FILE));
}

/** @param isOutdated Picks the entries to forget. */
export function remember(root: string, entries: Entry[], isOutdated?: (entry: Entry) => boolean): void {
  if (entries.length === 0 && !isOutdated) return;
  const known = readOwnState(root);
  // A path inside the trail must still hold when the trail has moved, and in another worktree.
  const portable = entries.map((entry) =>
    withPath(entry, (path) => (isInside(path, root) ? relative(root, path) : path)),
  );
  const text = textWith(known, portable, isOutdated);
  if (text) replaceFile(join(createStore(root), IN_STORE), text);
}

/** Gives whether the committed file has changed. */
export function share(root: string, entries: Entry[], isOutdated: (entry: Entry) => boolean): boolean {
  const text = textWith(readSharedState(root), entries, isOutdated);
  return text !== undefined && replaceFile(join(root, STATE_FILE), text);
}

/** Undefined if the file would say what it does now. */
function textWith(known: Entry[], more: Entry[], isOutdated?: (entry: Entry) => boolean): string | undefined {
  const text = textOf(latestOfParsed([...known, ...latestOf(more)]).filter((entry) => !isOutdated?.(entry)));
  return text === textOf(known) ? undefined : text;
}

function readOwnState(root: string): Entry[] {
  return latestOfParsed(storedPaths(root, IN_STORE).flatMap(entriesIn));
}

function withPath(entry: Entry, change: (path: string) => string): Entry {
  return 'path' in entry ? { ...entry, path: change(entry.path) } : entry;
}

/** One command asks many times, and another process may write between two of them. */
function entriesIn(path: string): Entry[] {
  const [text, last] = [new TextDecoder().decode(contentOf(path) ?? undefined), lastParsed.get(path)];
  const entries = last?.text === text ? last.entries : parseEntries(text, path);
  lastParsed.set(path, { text, entries });
  return entries;
}

function parseEntries(text: string, path: string): Entry[] {
  return text.split('\n').flatMap((line, index) => {
    if (NO_ENTRY.test(line)) return [];
    const value = parseStored(line, path);
    const entry = entrySchema.safeParse(value).data;
    if (entry || fieldsOf(value).format === HEADER.format) return entry ?? [];
    throw new TrailError(
      `${displayPath(path)}:${index + 1}: this line is damaged or from a later release, and it may keep something withheld.`,
      'Upgrade savepoint-trail, restore the file, or mend the line.',
    );
  });
}

/** Sorted, so that a diff shows only what changed. */
function textOf(entries: Entry[]): string {
  return `${[JSON.stringify(HEADER), ...entries.map((entry) => JSON.stringify(entry)).sort()].join('\n')}\n`;
}
