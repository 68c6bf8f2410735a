import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../common/errors.js';
import { byText } from '../common/order.js';
import type { Dependencies } from '../files/cache.js';
import type { Search } from '../files/candidates.js';
import { OLD_COPY } from '../files/old-copies.js';
import { readSideFile } from '../files/open.js';
import { sourceFinding } from '../files/rules.js';
import type { FoundFiles, SourceFile } from '../files/types.js';
import { hintOfRecords } from '../formats/decision-record/hint.js';
import { hintsOfFile } from '../formats/reading/hints.js';
import { type FileContents, readFile } from '../formats/reading/read-file.js';
import { mayHoldTag } from '../formats/shared/messages.js';
import type { SourceLog } from '../formats/types.js';
import { parseText } from '../tags/parse-text.js';
import { conversationsOf } from './conversations.js';
import { hasFailed, type Knowledge, type KnownFile, quotedAmong } from './known-files.js';
import { machineryFindings } from './machinery.js';
import { nameOf } from './origin.js';
import { findRelatives } from './relatives.js';
import type { Conversation, ReadOptions, Sources } from './types.js';

/** A log that has no tag is looked at for its relatives only if it is called one. */
const LOG_NAME = /\.(?:jsonl?|ndjson)$/i;
const NO_CONTENTS: FileContents = { logs: [], hints: [], findings: [], loggedTags: [], isCollected: false };

export interface Reading extends Dependencies {
  sources: Sources;
  /** False when a file could not be read. */
  isComplete: boolean;
  knowledge: Knowledge;
}

/** Reads the files that a search names, and their relatives. `known` is what was known before. */
export async function readFound(
  found: FoundFiles,
  search: Search,
  options: ReadOptions,
  known: Knowledge['known'],
): Promise<Reading> {
  let done = 0;
  for await (const { batch, hits } of search) {
    for (const file of batch) {
      done++;
      if (hits.has(file.path)) {
        known.set(file.path, { file, contents: await contentsOf(file, options) });
        options.onProgress?.(done, found.files.length);
      } else if (LOG_NAME.test(file.path)) known.set(file.path, { file, contents: null });
      else known.delete(file.path);
    }
  }

  const all = found.files.map(({ path }) => known.get(path)).filter((one) => one !== undefined);
  const read = all.flatMap(({ file, contents }) => (contents ? [[file.path, contents] as [string, FileContents]] : []));
  const tagged = read.flatMap(([, { logs }]) => logs);
  const relatives = tagged.some(({ hints }) => hints.length > 0) ? await relativesOf(tagged, all, options) : [];
  const sideFiles = new Map<string, string>();
  const readText = (path: string) =>
    sideFiles.get(path) ?? (sideFiles.set(path, readSideFile(path)).get(path) as string);
  const conversations = conversationsOf([...tagged, ...relatives], readText);
  parseTagged(conversations, known);
  const findings = [
    ...found.findings,
    ...read.flatMap(([, contents]) => contents.findings),
    ...machineryFindings(read),
    ...(options.records?.includes('adr') ? [] : hintOfRecords(found.files)),
  ];
  const live = found.files.filter(({ isOldCopy, isHistory }) => !isOldCopy && !isHistory);
  const sources = {
    conversations,
    collectedFiles: read.filter(([, { isCollected }]) => isCollected).map(([path]) => path),
    findings: byText(findings, ({ path }) => path ?? ''),
    filesRead: live.length,
    bytesRead: live.reduce((sum, { size }) => sum + size, 0),
  };
  return {
    sources,
    knowledge: {
      stamps: new Map(found.files.map(({ path, stamp }) => [path, stamp])),
      known: new Map(all.map((one) => [one.file.path, one])),
    },
    isComplete: !read.some(([, contents]) => hasFailed(contents)),
    quoted: quotedAmong(all),
    sideFiles: [...sideFiles],
  };
}

/** Parsing tags takes as long as reading their files, so it is kept with them. */
function parseTagged(conversations: Conversation[], known: Knowledge['known']): void {
  for (const message of conversations.flatMap(({ messages, record }) => (record ? [] : messages.filter(mayHoldTag)))) {
    const file = known.get(message.origin.path);
    message.parsed = parseText(message.text, nameOf(message.origin), file?.parsed?.get(message.id));
    if (file) file.parsed = (file.parsed ?? new Map()).set(message.id, message.parsed);
  }
}

async function relativesOf(tagged: SourceLog[], all: KnownFile[], options: ReadOptions): Promise<SourceLog[]> {
  const hinted: (KnownFile & { hints: string[] })[] = [];
  for (const one of all.filter(({ file }) => !file.isOldCopy)) {
    const { file, contents } = one;
    const hints = one.hints ?? contents?.hints ?? attempt(() => hintsOfFile(file));
    if (!one.hints) one.isStored = false;
    hinted.push(Object.assign(one, { hints: hints ?? (await contentsOf(file, options)).hints }));
  }
  return findRelatives(tagged, hinted, async (one, hints) => {
    if (!one.relatives || !isDeepStrictEqual(one.relatives.hints, hints)) {
      one.relatives = { hints, logs: (await contentsOf(one.file, options, hints)).logs };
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
