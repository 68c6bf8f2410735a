import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../common/errors.js';
import { byText } from '../common/order.js';
import { type Dependencies, fingerprintOf, recall, remember } from '../files/cache.js';
import type { Search } from '../files/candidates.js';
import { MB } from '../files/limits.js';
import { OLD_COPY } from '../files/old-copies.js';
import { readSideFile } from '../files/open.js';
import { sourceFinding } from '../files/rules.js';
import type { FoundFiles, SourceFile } from '../files/types.js';
import { hintOfRecords } from '../formats/decision-record/hint.js';
import { hintsOfFile } from '../formats/reading/hints.js';
import { type FileContents, readFile } from '../formats/reading/read-file.js';
import type { SourceLog } from '../formats/types.js';
import { conversationsOf } from './conversations.js';
import { machineryFindings } from './machinery.js';
import { findRelatives } from './relatives.js';
import type { ReadOptions, Sources } from './types.js';

/** An export never changes and takes seconds to read, so what it gave is worth keeping on its own. */
const EXPORT = { name: /\.(?:zip|gz|zst|json)$/i, minBytes: 4 * MB };
/** A log that has no tag is looked at for its relatives only if it is called one. */
const LOG_NAME = /\.(?:jsonl?|ndjson)$/i;
const NO_CONTENTS: FileContents = { logs: [], hints: [], findings: [], loggedTags: [], isCollected: false };

/** What is known of a file for as long as its stamp stays the same. */
interface KnownFile {
  file: SourceFile;
  /** Null for a log in which the search found nothing. */
  contents: FileContents | null;
  hints?: string[];
  relatives?: { hints: string[]; logs: SourceLog[] };
}

export interface Reading extends Dependencies {
  sources: Sources;
  /** False when a file could not be read for what may be a passing reason, which leaves no trace in its stamp. */
  isComplete: boolean;
  known: Map<string, KnownFile>;
}

/** Reads the files that a search names, and their relatives. `known` is what is still known of the others. */
export async function readFound(
  found: FoundFiles,
  search: Search,
  options: ReadOptions,
  known = new Map<string, KnownFile>(),
): Promise<Reading> {
  let done = 0;
  for await (const { batch, hits } of search) {
    for (const file of batch) {
      done++;
      if (hits.has(file.path)) {
        known.set(file.path, { file, contents: await contentsOf(file, options) });
        options.onProgress?.(done, found.files.length);
      } else if (LOG_NAME.test(file.path) && !file.isOldCopy) known.set(file.path, { file, contents: null });
    }
  }

  const all = found.files.map(({ path }) => known.get(path)).filter((one) => one !== undefined);
  const read = all.flatMap(({ file, contents }) => (contents ? [[file.path, contents] as [string, FileContents]] : []));
  const tagged = read.flatMap(([, { logs }]) => logs);
  const relatives = tagged.some(({ hints }) => hints.length > 0) ? await relativesOf(tagged, all, options) : [];
  const sideFiles = new Map<string, string>();
  const readText = (path: string) =>
    sideFiles.get(path) ?? (sideFiles.set(path, readSideFile(path)).get(path) as string);
  const findings = [
    ...found.findings,
    ...read.flatMap(([, contents]) => contents.findings),
    ...machineryFindings(read),
    ...(options.records?.includes('adr') ? [] : hintOfRecords(found.files)),
  ];
  const live = found.files.filter(({ isOldCopy, isHistory }) => !isOldCopy && !isHistory);
  const sources = {
    conversations: conversationsOf([...tagged, ...relatives], readText),
    collectedFiles: read.filter(([, { isCollected }]) => isCollected).map(([path]) => path),
    findings: byText(findings, ({ path }) => path ?? ''),
    filesRead: live.length,
    bytesRead: live.reduce((sum, { size }) => sum + size, 0),
  };
  const quoted = all.filter(({ contents, relatives }) => relatives || contents?.logs.length || contents?.isCollected);
  const isComplete = !read.some(([, contents]) => hasFailed(contents));
  return {
    sources,
    known: new Map(all.map((one) => [one.file.path, one])),
    isComplete,
    quoted: quoted.map(({ file }) => file).filter(({ isHistory }) => !isHistory),
    sideFiles: [...sideFiles],
  };
}

export function hasFailed(contents: FileContents | null): boolean {
  return contents?.findings.some(({ rule }) => rule === 'unreadable-file' || rule === 'file-vanished') ?? false;
}

async function relativesOf(tagged: SourceLog[], all: KnownFile[], options: ReadOptions): Promise<SourceLog[]> {
  const hinted: (KnownFile & { hints: string[] })[] = [];
  for (const one of all) {
    const { file, contents } = one;
    const hints = one.hints ?? contents?.hints ?? attempt(() => hintsOfFile(file));
    hinted.push(Object.assign(one, { hints: hints ?? (await contentsOf(file, options)).hints }));
  }
  return findRelatives(tagged, hinted, async (one, hints) => {
    if (!one.relatives || !isDeepStrictEqual(one.relatives.hints, hints)) {
      one.relatives = { hints, logs: (await contentsOf(one.file, options, hints)).logs };
    }
    return one.relatives.logs;
  });
}

async function contentsOf(file: SourceFile, { cache, records }: ReadOptions, wanted?: string[]): Promise<FileContents> {
  if (file.isOldCopy) return { ...NO_CONTENTS, findings: [sourceFinding('old-copy', OLD_COPY, { path: file.path })] };
  // Reading does not wait for the disk, so the search that runs beside it needs this chance to go on.
  await setImmediate();
  const read = () => readFile(file, wanted && new Set(wanted), records);
  if (!cache || file.size < EXPORT.minBytes || !EXPORT.name.test(file.path)) return read();

  const [name, fingerprint] = [[file.path, file.isNamed, wanted, records], fingerprintOf([file])];
  const recalled = recall<FileContents>(name, fingerprint);
  const contents = recalled ?? (await read());
  if (!recalled && !hasFailed(contents)) remember(name, fingerprint, { quoted: [file], sideFiles: [] }, contents);
  return contents;
}
