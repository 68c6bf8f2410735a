import { isDeepStrictEqual } from 'node:util';
import type { ReadOptions, Sources } from '../chats/types.js';
import { byText } from '../common/order.js';
import { conversationsOf } from './conversations.js';
import type { SourceFile } from './listing.js';
import { machineryFindings } from './machinery.js';
import { readFiles } from './read-files.js';
import { NOTHING, type Outcome, type ReadFile } from './reading.js';
import { findRelatives } from './relatives.js';
import { sideFileReader } from './side-files.js';
import type { Walk } from './walk.js';

/** What each file gave, by its path, and the stamp that the file had then. */
export type Memory = Map<string, { stamp: number; outcome: Outcome }>;

/** A result, and what it was made from. */
export interface Gathered {
  sources: Sources;
  walk: Walk;
  sideFiles: Map<string, string>;
  /** Some file was new, changed or gone. */
  hasChanged: boolean;
  /** No file was too fresh to trust, or unreadable for what may be a passing reason. */
  isSettled: boolean;
}

/**
 * Reads the files that `memory` does not know as they are now, and leaves it holding exactly the files walked.
 * If nothing has changed since `previous`, it gives that back.
 */
export async function gather(
  walk: Walk,
  memory: Memory,
  onProgress: ReadOptions['onProgress'],
  previous?: Gathered,
): Promise<Gathered> {
  const hasChanged = await refresh(walk.files, memory, onProgress);
  if (previous && !hasChanged && isDeepStrictEqual(walk.findings, previous.walk.findings)) return previous;

  const read: ReadFile[] = [];
  for (const file of walk.files) {
    const outcome = memory.get(file.path)?.outcome ?? NOTHING;
    if (outcome !== NOTHING) read.push({ file, outcome });
  }
  const tagged = read.flatMap(({ outcome }) => outcome.transcripts ?? []);
  const transcripts = [...tagged, ...(await findRelatives(tagged, read))];
  const findings = [
    ...walk.findings,
    ...read.flatMap(({ outcome }) => outcome.findings ?? []),
    ...machineryFindings(read, tagged),
  ];
  const sideFiles = new Map<string, string>();
  const sources: Sources = {
    conversations: conversationsOf(transcripts, sideFileReader(sideFiles)),
    collectedFiles: read.filter(({ outcome }) => outcome.isCollected).map(({ file }) => file.path),
    findings: byText(findings, ({ path }) => path ?? ''),
    filesRead: walk.files.length,
    bytesRead: walk.files.reduce((sum, { size }) => sum + size, 0),
  };
  const isSettled = walk.files.every(({ path, stamp }) => memory.get(path)?.stamp === stamp);
  return { sources, walk, sideFiles, hasChanged, isSettled };
}

/** True if any file is new, changed or gone. */
async function refresh(files: SourceFile[], memory: Memory, onProgress: ReadOptions['onProgress']): Promise<boolean> {
  const stale = files.filter(({ path, stamp }) => memory.get(path)?.stamp !== stamp);
  const outcomes = await readFiles(stale, (count) => onProgress?.(files.length - stale.length + count, files.length));
  let hasChanged = false;
  for (const [index, { path, stamp }] of stale.entries()) {
    const outcome = outcomes[index] ?? NOTHING;
    // A file may be unreadable for a passing reason, which leaves no trace in its stamp.
    const hasFailed = outcome.findings?.some(({ rule }) => rule === 'unreadable-file' || rule === 'file-vanished');
    hasChanged ||= !hasFailed || !isDeepStrictEqual(outcome, memory.get(path)?.outcome);
    memory.set(path, { stamp: hasFailed ? Number.NaN : stamp, outcome });
  }
  if (memory.size === files.length) return hasChanged;

  const paths = new Set(files.map(({ path }) => path));
  for (const path of memory.keys()) if (!paths.has(path)) memory.delete(path);
  return true;
}
