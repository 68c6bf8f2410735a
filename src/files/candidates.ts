// Says which files are worth opening. It may say yes wrongly, but never no.
import { groupBy } from '../common/group.js';
import { oneAtATime } from '../common/one-at-a-time.js';
import { isCalledArchive, isCalledDatabase, kindByName } from './kinds.js';
import { MB } from './limits.js';
import { markupOf, mayBeRecord } from './record-names.js';
import { filesMatching, filesMatchingBelow, inBatches } from './ripgrep.js';
import type { FoundFiles, RecordKind, SourceFile } from './types.js';

/** What may stand between two letters: a terminal's colours, raw or in JSON, or a highlighter's elements. */
const GAP = String.raw`(?:(?:\x1b|\\u001b)\[[0-9;]*[a-z]|<[^<>]*>)*`;
const PACKED = String.raw`PK\x03\x04|\x1f\x8b\x08[\x00\x04\x08]|\x28\xb5\x2f\xfd`;

/**
 * Every file that `EXACT` matches has one of these, unless it is a web page. ripgrep is several times as fast with a
 * few dozen plain strings, as long as none is shorter than three bytes.
 */
const QUICK = String.raw`(?i:vepo|meli|<sa)|ategory|ATEGORY|\\u00[14-7]|\x1b\[[0-9]|v\x00e\x00p|${PACKED}`;

const EXACT = `(?i)${[
  `(?:<|lt;|3c;?|60;)${GAP}${inAnySpelling('savepoint')}`,
  `(?:^\\s*|${inAnySpelling('accepted')}.{1,24})${inAnySpelling('timeline')}`,
  // A tag with a typo in its name.
  String.raw`^\W*<(?:sa[a-z]{6,8}|[a-z]{3,5}point)(?:\s*$|\s+\w+:)`,
  // A call by which an assistant added one.
  'add_savepoint|savepoint-trail.{1,20}add',
  // A version 1.0 savepoint, which never uses the word, and a file that `collect` wrote.
  String.raw`^\W?category\W?\s*:|"savepointTrail"|"type":"savepoint"`,
  String.raw`<\x00s\x00a\x00v\x00e\x00p|${PACKED}`,
].join('|')}`;

const DECISION_RECORD = String.raw`(?i)(?:^|\r)[-#*_|=:.\d\s]*(?:the )?(?:d.{1,2}cis|outcome|statu[st]|entscheidung|estado|决|決|状|ステータス)`;

/** Past this size, a file of no known kind is likely a video or the like, and its first bytes say so sooner. */
const MAX_UNKNOWN_BYTES = 4 * MB;

/** The quick search of less than this would not repay the start of another process. */
const SMALL_BYTES = MB;

/** Each source folder that is searched as a whole takes a process, which fewer files would not repay. */
const FILES_FOR_A_FOLDER = 500;

/** Whether `QUICK` matches a file. Undefined if that has not been tried. */
type QuickResult = (file: SourceFile) => boolean | undefined;

/** A certain file is opened without a search, and a web page gets only the exact one. */
type Treatment = 'history' | 'certain' | 'page' | 'other';

/** The files a batch at a time, with the paths of those that are worth opening. */
export type Search = Promise<{ batch: SourceFile[]; hits: Set<string> }>[];

/** Searches some of the files that were found. It goes on while the caller reads the first batches. */
export async function searchFiles(files: SourceFile[], found: FoundFiles, records: RecordKind[] = []): Promise<Search> {
  const hasQuickMatch = await searchFolders(files, found);
  const needsRecordSearch = (file: SourceFile) => records.includes('adr') && markupOf(file.path);
  const groups = groupBy(files, (file) => hasQuickMatch(file) !== false || Boolean(needsRecordSearch(file)));
  const inTurn = oneAtATime();
  const search = (batch: SourceFile[]) =>
    inTurn(async () => ({ batch, hits: await candidatesAmong(batch, records, hasQuickMatch) }));
  return [
    Promise.resolve({ batch: groups.get(false) ?? [], hits: new Set<string>() }),
    ...inBatches(groups.get(true) ?? []).map(search),
  ];
}

/**
 * Where nearly all files are to be searched, ripgrep takes half the time if it is given their folders and not their
 * paths. It would open excluded files too, so there must be none.
 */
async function searchFolders(files: SourceFile[], found: FoundFiles): Promise<QuickResult> {
  const { folders, excluded } = found;
  const isMost = files.length > 0.9 * found.files.length && files.length > FILES_FOR_A_FOLDER * folders.length;
  if (!isMost || folders.length === 0 || excluded.length > 0) return () => undefined;
  const matching = new Set<string>();
  // The margin is for a log that has grown since it was found.
  for (const folder of folders)
    for (const path of await filesMatchingBelow(QUICK, folder, 2 * MAX_UNKNOWN_BYTES)) matching.add(path);
  return (file) =>
    !file.isNamed && file.size <= MAX_UNKNOWN_BYTES && treatmentOf(file) === 'other'
      ? matching.has(file.path)
      : undefined;
}

async function candidatesAmong(
  files: SourceFile[],
  records: RecordKind[],
  hasQuickMatch: QuickResult,
): Promise<Set<string>> {
  const groups = groupBy(files, treatmentOf);
  const pathsOf = (some: SourceFile[] = []) => some.map(({ path }) => path);
  const others = groups.get('other') ?? [];
  const unsearched = others.filter((file) => hasQuickMatch(file) === undefined);
  const isSmall = unsearched.reduce((sum, { size }) => sum + size, 0) < SMALL_BYTES;
  const likely = [
    ...pathsOf(groups.get('page')),
    ...pathsOf(others.filter(hasQuickMatch)),
    ...(isSmall ? pathsOf(unsearched) : await filesMatching(QUICK, pathsOf(unsearched))),
  ];
  const notes = records.includes('adr') ? pathsOf(others).filter(markupOf) : [];
  return new Set([
    ...pathsOf(groups.get('certain')),
    ...(records.includes('git') ? pathsOf(groups.get('history')) : []),
    ...notes.filter(mayBeRecord),
    ...(await filesMatching(DECISION_RECORD, notes)),
    ...(await filesMatching(EXACT, likely)),
  ]);
}

function treatmentOf({ path, size, isHistory, content, hasKeptChat }: SourceFile): Treatment {
  if (isHistory) return 'history';
  if (content !== undefined || hasKeptChat) return 'certain';
  const kind = kindByName(path);
  if (kind) return kind === 'html' ? 'page' : 'other';
  return isCalledArchive(path) || isCalledDatabase(path) || size > MAX_UNKNOWN_BYTES ? 'certain' : 'other';
}

/** Any letter may be a JSON escape or an HTML entity. */
function inAnySpelling(word: string): string {
  const spellings = [...word].map((letter) => {
    const codes = [letter, letter.toUpperCase()].map((cased) => cased.charCodeAt(0));
    const hex = codes.map((code) => code.toString(16)).join('|');
    return String.raw`(?:${letter}|\\u00(?:${hex})|&#0*(?:${codes.join('|')});|&#x0*(?:${hex});)`;
  });
  return spellings.join(GAP);
}
