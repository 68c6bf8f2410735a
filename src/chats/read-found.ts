import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../common/errors.js';
import { byText } from '../common/order.js';
import type { StampedFile } from '../files/cache.js';
import type { Search } from '../files/candidates.js';
import { FirstCommits } from '../files/git.js';
import { OLD_COPY } from '../files/old-copies.js';
import { readSideFile } from '../files/open.js';
import { sourceFinding } from '../files/rules.js';
import type { FoundFiles, SourceFile } from '../files/types.js';
import { dateByFirstCommit } from '../formats/decision-record/first-commit.js';
import { unreadRecordFolders } from '../formats/decision-record/unread.js';
import { type FileContents, readFile } from '../formats/reading/read-file.js';
import { sharedIdsOfFile } from '../formats/reading/shared-ids.js';
import type { SourceLog } from '../formats/types.js';
import { conversationsOf } from './conversations.js';
import { knownChatsOf } from './kept-ids.js';
import { hasFailed, type KnownFile, type KnownFiles, quotedAmong } from './known-files.js';
import { machineryFindings } from './machinery.js';
import { findRelatives } from './relatives.js';
import type { ReadOptions, Sources } from './types.js';

/** A log that has no tag is looked at for its relatives only if it is called one. */
const LOG_NAME = /\.(?:jsonl?|ndjson)$/i;
const NO_CONTENTS: FileContents = { logs: [], sharedIds: [], findings: [], loggedTags: [], isCollected: false };

/** What a reading was made from, besides the list of the files that were found. */
export interface Inputs {
  /** The files whose text it may hold. */
  quoted: StampedFile[];
  sideFiles: [path: string, text: string][];
}

export interface SourcesRead {
  sources: Sources;
  /** Left out when a file could not be read, since the cause may pass without changing that file. */
  inputs: Inputs | undefined;
  files: KnownFiles;
}

/** Reads the files that a search names, and their relatives. `known` is what was known before. */
export async function readFound(
  found: FoundFiles,
  search: Search,
  options: ReadOptions,
  known: KnownFiles['known'],
): Promise<SourcesRead> {
  const firstCommits = new FirstCommits();
  let done = 0;
  for await (const { batch, hits } of search) {
    for (const file of batch) {
      done++;
      if (hits.has(file.path)) {
        const contents = await contentsOf(file, options);
        for (const log of contents.logs) await dateByFirstCommit(log, firstCommits);
        known.set(file.path, { file, contents });
        options.onProgress?.(done, found.files.length);
      } else if (LOG_NAME.test(file.path)) known.set(file.path, { file, contents: null });
      else known.delete(file.path);
    }
  }

  const all = found.files.map(({ path }) => known.get(path)).filter((one) => one !== undefined);
  const read = all.flatMap(({ file, contents }) => (contents ? [[file.path, contents] as [string, FileContents]] : []));
  const tagged = read.flatMap(([, { logs }]) => logs);
  const relatives = tagged.some(({ sharedIds }) => sharedIds.length > 0) ? await relativesOf(tagged, all, options) : [];
  const sideFiles = new Map<string, string>();
  const readText = (path: string) =>
    sideFiles.get(path) ?? (sideFiles.set(path, readSideFile(path)).get(path) as string);
  const knownChats = knownChatsOf(options.root);
  const conversations = conversationsOf([...tagged, ...relatives], readText, knownChats);
  const untagged = read.flatMap(([, { keptChats = [] }]) => keptChats);
  const findings = [
    ...found.findings,
    ...read.flatMap(([, contents]) => contents.findings),
    ...machineryFindings(read),
    ...(options.records?.includes('adr') ? [] : unreadRecordFolders(found.files)),
  ];
  const live = found.files.filter(({ isOldCopy, isHistory }) => !isOldCopy && !isHistory);
  const sources = {
    conversations,
    keptChats: conversationsOf(untagged, readText, knownChats, () => true),
    collectedFiles: read.filter(([, { isCollected }]) => isCollected).map(([path]) => path),
    findings: byText(findings, ({ path }) => path ?? ''),
    filesRead: live.length,
    bytesRead: live.reduce((sum, { size }) => sum + size, 0),
  };
  return {
    sources,
    files: {
      stamps: new Map(found.files.map(({ path, stamp }) => [path, stamp])),
      known: new Map(all.map((one) => [one.file.path, one])),
    },
    inputs: read.some(([, contents]) => hasFailed(contents))
      ? undefined
      : { quoted: quotedAmong(all), sideFiles: [...sideFiles] },
  };
}

async function relativesOf(tagged: SourceLog[], all: KnownFile[], options: ReadOptions): Promise<SourceLog[]> {
  const candidates: (KnownFile & { sharedIds: string[] })[] = [];
  for (const one of all.filter(({ file }) => !file.isOldCopy)) {
    const { file, contents } = one;
    const sharedIds = one.sharedIds ?? contents?.sharedIds ?? attempt(() => sharedIdsOfFile(file));
    if (!one.sharedIds) one.isStored = false;
    candidates.push(Object.assign(one, { sharedIds: sharedIds ?? (await contentsOf(file, options)).sharedIds }));
  }
  return findRelatives(tagged, candidates, async (one, sharedIds) => {
    if (!one.relatives || !isDeepStrictEqual(one.relatives.sharedIds, sharedIds)) {
      one.relatives = { sharedIds, logs: (await contentsOf(one.file, options, sharedIds)).logs };
      one.isStored = false;
    }
    return one.relatives.logs;
  });
}

async function contentsOf(file: SourceFile, { records }: ReadOptions, wanted?: string[]): Promise<FileContents> {
  if (file.isOldCopy) return { ...NO_CONTENTS, findings: [sourceFinding('old-copy', OLD_COPY, { path: file.path })] };
  // Reading does not wait for the disk, so the search that runs beside it needs this chance to go on.
  await setImmediate();
  return readFile(file, wanted && new Set(wanted), records);
}
